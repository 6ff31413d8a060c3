package io.nightshift.verification.history;

import static org.assertj.core.api.Assertions.assertThat;

import io.nightshift.se.Nightshift;
import io.nightshift.testkit.Database;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.logging.Handler;
import java.util.logging.Level;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Counts the statements that PostgreSQL's driver is asked to send, by its own log. */
class StatementsTest {
    private static final Logger DRIVER = Logger.getLogger("org.postgresql.core.v3.QueryExecutorImpl");

    private static Nightshift nightshift;

    @BeforeAll
    static void start() throws SQLException {
        nightshift = Seed.open(
                Seed.repository(Database.POSTGRESQL, Database.POSTGRESQL.newUrl(), 2_000) + "&prepareThreshold=0");
        Use.run(nightshift, 1);
    }

    @AfterAll
    static void stop() {
        nightshift.close();
    }

    @Test
    void aLaunchOfOneStepIsTenStatements() {
        assertThat(repositoryStatements(() -> Use.run(nightshift, 0))).hasSize(10);
    }

    @Test
    void eachCommitAddsOneUpdate() {
        int few = repositoryStatements(() -> Use.run(nightshift, 1)).size();

        assertThat(repositoryStatements(() -> Use.run(nightshift, 21))).hasSize(few + 20);
    }

    @Test
    void aPageIsSixQueriesWhateverItsSize() {
        assertThat(repositoryStatements(() -> Use.FIRST_PAGE.on(nightshift))).hasSize(6);
    }

    /** Leaves out the job's own statements, those that only begin or end a transaction, and the watch over leases. */
    private static List<String> repositoryStatements(Runnable work) {
        var statements = new CopyOnWriteArrayList<String>();
        var listener = new Handler() {
            @Override
            public void publish(LogRecord record) {
                // With server-side statements off, each run is a Parse message that holds the SQL.
                String message = record.getMessage();
                if (message.contains("FE=> Parse")
                        && (message.contains("nightshift.") || message.contains("pg_advisory"))
                        && !Thread.currentThread().getName().equals("nightshift-watch")) {
                    statements.add(message);
                }
            }

            @Override
            public void flush() {}

            @Override
            public void close() {}
        };
        DRIVER.addHandler(listener);
        DRIVER.setLevel(Level.FINEST);
        try {
            work.run();
        } finally {
            DRIVER.setLevel(null);
            DRIVER.removeHandler(listener);
        }
        return statements;
    }
}
