package io.nightshift.persistence.internal.sqlite;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Properties;

/** The SQLite driver with durable settings and {@link TurnTakingConnection}s. For a pool; it does not register itself. */
public final class TurnTakingDriver extends org.sqlite.JDBC {
    @Override
    public Connection connect(String url, Properties given) throws SQLException {
        NativeLibrary.install();
        var settings = new Properties();
        settings.putAll(given);
        settings.setProperty("synchronous", "FULL");
        settings.setProperty("foreign_keys", "true");
        settings.setProperty("busy_timeout", Integer.toString(Integer.MAX_VALUE));
        Path file = SqliteUrls.file(url).orElseThrow(() -> new SQLException("Not a database file: " + url));
        return new TurnTakingConnection(url, url.substring(SqliteUrls.PREFIX.length()), settings, file);
    }
}
