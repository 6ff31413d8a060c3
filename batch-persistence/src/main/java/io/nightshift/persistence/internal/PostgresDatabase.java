package io.nightshift.persistence.internal;

import io.nightshift.spi.Durations;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** An owner is gone when its lease, on the database's clock, has ended, or when its process has left this machine. */
final class PostgresDatabase extends Database {
    /** The first halves of the advisory lock keys: "NSMI" and "NSJB". */
    private static final int MIGRATION_LOCK = 0x4e534d49;

    private static final int JOB_LOCK = 0x4e534a42;

    @Override
    public String schema() {
        return "nightshift";
    }

    @Override
    String product() {
        return "postgresql";
    }

    @Override
    void migrateAlone(DataSource dataSource, Runnable migration) throws SQLException {
        // Flyway's own lock does not cover creating the schema.
        try (Connection connection = dataSource.getConnection();
                Statement statement = connection.createStatement()) {
            statement.execute("select pg_advisory_lock(" + MIGRATION_LOCK + ", 0)");
            try {
                migration.run();
            } finally {
                statement.execute("select pg_advisory_unlock(" + MIGRATION_LOCK + ", 0)");
            }
        }
    }

    @Override
    String tableExistsQuery() {
        return "select 1 from pg_catalog.pg_tables where schemaname = 'nightshift' and tablename = ?";
    }

    @Override
    boolean storesUnicode(Connection connection) throws SQLException {
        try (Statement statement = connection.createStatement();
                ResultSet row = statement.executeQuery("show server_encoding")) {
            return row.next() && List.of("UTF8", "SQL_ASCII").contains(row.getString(1));
        }
    }

    @Override
    Object storable(Instant time) {
        return time.truncatedTo(ChronoUnit.MICROS).atOffset(ZoneOffset.UTC);
    }

    @Override
    @Nullable
    Instant instant(ResultSet row, String column) throws SQLException {
        OffsetDateTime time = row.getObject(column, OffsetDateTime.class);
        return time == null ? null : time.toInstant();
    }

    @Override
    boolean commitsBeforeItAnswers() {
        return true;
    }

    @Override
    void beginWriting(Session session) {}

    @Override
    boolean takesSeveralStatements() {
        return true;
    }

    @Override
    void lockJobSoon(Session session, String jobName) {
        session.soon("select pg_advisory_xact_lock(" + JOB_LOCK + ", ?1)", jobName.hashCode());
    }

    @Override
    String locking(boolean exclusive) {
        // Unlike "for update", this does not wait for transactions that merely insert rows that refer to this one.
        return exclusive ? " for no key update" : " for share";
    }

    @Override
    void claim(long executionId) {}

    @Override
    void release(long executionId) {}

    @Override
    void renew(Session session, String executionIds) {
        session.execute("update nightshift.batch_job_execution set heartbeat_at = clock_timestamp() where id in "
                + executionIds + " and " + LIVE);
    }

    @Override
    Optional<String> whyGone(Session session, Leases.Claim claim, Owner asking) {
        Owner owner = claim.owner();
        if (owner.machine().equals(asking.machine()) && hasEnded(owner.pid())) {
            return Optional.of("ended without recording a result");
        }
        return session.one(
                row -> "gave no sign of life for its lease of " + Durations.format(owner.lease()),
                "select 1 from nightshift.batch_job_execution where id = ?1 and heartbeat_at + lease_millis * interval '1 millisecond' < clock_timestamp()",
                claim.executionId());
    }

    static boolean hasEnded(long pid) {
        if (ProcessHandle.of(pid).isEmpty()) {
            return true;
        }
        try {
            // A killed process keeps its id until its parent collects it.
            return Files.readAllLines(Path.of("/proc/" + pid + "/status"), StandardCharsets.ISO_8859_1)
                    .contains("State:\tZ (zombie)");
        } catch (IOException unknown) {
            return false;
        }
    }

    @Override
    void disconnect(Session session, String ownerToken) {
        session.rows(
                "select pg_terminate_backend(pid) from pg_stat_activity where application_name = ?1 and (pg_has_role(usesysid, 'usage') or pg_has_role('pg_signal_backend', 'usage'))",
                ownerToken);
    }

    @Override
    public void close() {}
}
