package io.nightshift.persistence.internal;

import io.nightshift.NightshiftException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import javax.sql.DataSource;

/** Creates or upgrades the repository's tables, and refuses tables that are newer than this program. */
public final class Schema {
    /** The newest of the {@link Migrations}. */
    static final int VERSION = 1;

    static final String HISTORY = "batch_schema_history";

    private Schema() {}

    /** Costs two small queries when the schema is current; Flyway is loaded only when it is not. */
    public static void ensureCurrent(DataSource dataSource, Database database) throws SQLException {
        if (isBehind(dataSource, database)) {
            database.migrateAlone(dataSource, () -> Migrations.run(dataSource, database));
            isBehind(dataSource, database);
        }
    }

    private static boolean isBehind(DataSource dataSource, Database database) throws SQLException {
        int stored = storedVersion(dataSource, database);
        if (stored > VERSION) {
            throw new NightshiftException(
                    "The repository has schema version " + stored + ", but this Nightshift knows only versions up to "
                            + VERSION + ". Nothing was changed. Use the newer Nightshift that upgraded it.");
        }
        return stored < VERSION;
    }

    private static int storedVersion(DataSource dataSource, Database database) throws SQLException {
        try (Connection connection = dataSource.getConnection();
                PreparedStatement exists = connection.prepareStatement(database.tableExistsQuery())) {
            exists.setString(1, HISTORY);
            try (ResultSet found = exists.executeQuery()) {
                if (!found.next()) {
                    return 0;
                }
            }
            try (Statement statement = connection.createStatement();
                    ResultSet row = statement.executeQuery("select max(cast(version as integer)) from "
                            + database.table(HISTORY) + " where success")) {
                return row.next() ? row.getInt(1) : 0;
            }
        }
    }
}
