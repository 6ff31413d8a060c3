package io.nightshift.persistence.internal;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.Optional;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** What the repository needs from a database beyond common SQL: names, times, locks, and a way to tell that an owner is gone. */
public abstract sealed class Database implements AutoCloseable permits PostgresDatabase, SqliteDatabase {
    /** The condition on {@code batch_job_execution} that the index of live executions answers. */
    static final String LIVE = "ended_at is null";

    /** Later than any stored time. */
    static final Instant NEVER = Instant.ofEpochSecond(250_000_000_000L);

    /** PostgreSQL, with the repository in the schema {@code nightshift}. */
    public static Database postgres() {
        return new PostgresDatabase();
    }

    /** The SQLite database in that file. */
    public static Database sqlite(Path file) {
        return new SqliteDatabase(file);
    }

    /** The schema that holds the repository; null if the database has no schemas. */
    public abstract @Nullable String schema();

    final String table(String name) {
        return schema() == null ? name : schema() + "." + name;
    }

    /** The folder of its migrations. */
    abstract String product();

    /** Runs the migration while no other process does. */
    abstract void migrateAlone(DataSource dataSource, Runnable migration) throws SQLException;

    /** A query that finds a row if the repository has the table that its parameter names. */
    abstract String tableExistsQuery();

    /** Whether the database can store all of Unicode. */
    abstract boolean storesUnicode(Connection connection) throws SQLException;

    /** A time as a statement's argument, to the microsecond. */
    abstract Object storable(Instant time);

    abstract @Nullable Instant instant(ResultSet row, String column) throws SQLException;

    /** Whether a change outside a transaction has committed by the time that its rows can be read. */
    abstract boolean commitsBeforeItAnswers();

    /** Starts a repository transaction that reads rows in order to change them. */
    abstract void beginWriting(Session session);

    /** Holds back other launches of the job until the transaction ends. */
    final void lockJob(Session session, String jobName) {
        lockJobSoon(session, jobName);
        session.catchUp();
    }

    /** The same, at the latest before the session's next statement. */
    abstract void lockJobSoon(Session session, String jobName);

    /** Whether one round trip can carry several statements, each of which sees what was committed before it began. */
    abstract boolean takesSeveralStatements();

    /** The suffix of a query whose rows others may not change until the transaction ends. */
    abstract String locking(boolean exclusive);

    /** Shows others that this process runs the execution. Called before its row commits. */
    abstract void claim(long executionId);

    abstract void release(long executionId);

    /** Renews the leases, where there are leases. The ids are a {@link Columns#list}. */
    abstract void renew(Session session, String executionIds);

    /** Why the owner of a live execution counts as gone; empty if it may be alive. */
    abstract Optional<String> whyGone(Session session, Leases.Claim claim, Owner asking);

    /** Ends a gone owner's connections, whose locks would block a takeover. */
    abstract void disconnect(Session session, String ownerToken);

    @Override
    public abstract void close();
}
