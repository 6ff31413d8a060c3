package io.nightshift.verification.history;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.nightshift.runtime.internal.Engine;
import io.nightshift.runtime.internal.Platform;
import io.nightshift.testkit.Database;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.concurrent.atomic.AtomicLong;
import javax.sql.DataSource;
import org.junit.platform.commons.support.ReflectionSupport;
import org.sqlite.ProgressHandler;
import org.sqlite.SQLiteConnection;

/**
 * Measures the work that the open runtime gives its database, as the database counts it: the rows and index entries
 * that PostgreSQL reads, or the instructions that SQLite runs.
 */
final class Meter {
    private static final int POOLED = 8;
    private static final int INSTRUCTIONS_PER_CALL = 10;

    private final Database database;
    private final String url;
    private final AtomicLong instructions = new AtomicLong();

    Meter(Database database, String url) {
        this.database = database;
        this.url = url;
    }

    long measure(Runnable work) throws Exception {
        long before = reading();
        work.run();
        return reading() - before;
    }

    private long reading() throws Exception {
        Platform platform = Engine.current().platform();
        Object sessions = field(platform.repository(), "sessions");
        tap((DataSource) field(sessions, "dataSource"));
        tap(platform.enlistedDataSource());
        if (database == Database.SQLITE) {
            return instructions.get();
        }
        try (Connection connection = DriverManager.getConnection(url);
                Statement statement = connection.createStatement();
                ResultSet sum = statement.executeQuery("""
                        select (select sum(seq_tup_read) from pg_stat_user_tables where schemaname = 'nightshift')
                            + (select sum(idx_tup_read) from pg_stat_user_indexes where schemaname = 'nightshift')
                        """)) {
            sum.next();
            return sum.getLong(1);
        }
    }

    /** Makes each of the pool's connections report. */
    private void tap(DataSource pool) throws SQLException {
        var borrowed = new ArrayList<Connection>();
        try {
            for (int i = 0; i < POOLED; i++) {
                borrowed.add(pool.getConnection());
                tap(borrowed.get(i));
            }
        } finally {
            for (Connection connection : borrowed) {
                connection.close();
            }
        }
    }

    private void tap(Connection connection) throws SQLException {
        if (database == Database.SQLITE) {
            ProgressHandler.setHandler(
                    connection.unwrap(SQLiteConnection.class), INSTRUCTIONS_PER_CALL, new ProgressHandler() {
                        @Override
                        protected int progress() {
                            instructions.addAndGet(INSTRUCTIONS_PER_CALL);
                            return 0;
                        }
                    });
        } else {
            assumeTrue(connection.getMetaData().getDatabaseMajorVersion() >= 15, "PostgreSQL 14 reports with a delay");
            try (Statement statement = connection.createStatement()) {
                statement.execute("select pg_stat_force_next_flush()");
            }
        }
    }

    private static Object field(Object owner, String name) throws Exception {
        return ReflectionSupport.tryToReadFieldValue(owner.getClass().getDeclaredField(name), owner)
                .get();
    }
}
