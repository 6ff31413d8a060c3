package io.nightshift.persistence.internal;

import jakarta.persistence.EntityManager;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Optional;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** What the repository needs from a database beyond JPA: names, locks, and a way to tell that an owner is gone. */
public abstract sealed class Database implements AutoCloseable permits PostgresDatabase, SqliteDatabase {
    /** The condition on {@code batch_job_execution} that the index of live executions answers. */
    static final String LIVE = "ended_at is null";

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

    /** Starts a repository transaction that reads rows in order to change them. */
    abstract void beginWriting(EntityManager entities);

    /** Holds back other launches of the job until the transaction ends. */
    abstract void lockJob(EntityManager entities, String jobName);

    /** The suffix of a query whose rows others may not change until the transaction ends. */
    abstract String locking(boolean exclusive);

    /** Shows others that this process runs the execution. Called before its row commits. */
    abstract void claim(long executionId);

    abstract void release(long executionId);

    /** Renews the leases, where there are leases. */
    abstract void renew(EntityManager entities, String executionIds);

    /** Why the owner of a live execution counts as gone; empty if it may be alive. */
    abstract Optional<String> whyGone(EntityManager entities, JobExecutionEntity execution, Owner asking);

    /** Ends a gone owner's connections, whose locks would block a takeover. */
    abstract void disconnect(EntityManager entities, String ownerToken);

    @Override
    public abstract void close();
}
