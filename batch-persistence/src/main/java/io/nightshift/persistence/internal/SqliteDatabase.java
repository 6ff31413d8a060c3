package io.nightshift.persistence.internal;

import io.nightshift.persistence.internal.sqlite.LockFile;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** An owner lives as long as it holds its execution's byte of the lock file, so a frozen owner is still the owner. */
final class SqliteDatabase extends Database {
    /** A fixed width, so that the texts sort as the times do. */
    private static final DateTimeFormatter TIME =
            new DateTimeFormatterBuilder().appendInstant(6).toFormatter(Locale.ROOT);

    private final LockFile locks;
    private final Map<Long, LockFile.Held> claims = new ConcurrentHashMap<>();

    SqliteDatabase(Path file) {
        locks = LockFile.open(file);
    }

    @Override
    public @Nullable String schema() {
        return null;
    }

    @Override
    String product() {
        return "sqlite";
    }

    @Override
    void migrateAlone(DataSource dataSource, Runnable migration) {
        try (LockFile.Held alone = locks.lockMigration()) {
            migration.run();
        }
    }

    @Override
    String tableExistsQuery() {
        return "select 1 from sqlite_master where type = 'table' and name = ?";
    }

    @Override
    boolean storesUnicode(Connection connection) {
        return true;
    }

    @Override
    Object storable(Instant time) {
        return TIME.format(time);
    }

    @Override
    @Nullable
    Instant instant(ResultSet row, String column) throws SQLException {
        return Columns.instantOrNull(row.getString(column));
    }

    @Override
    boolean commitsBeforeItAnswers() {
        return false;
    }

    @Override
    void beginWriting(Session session) {
        // A write that changes nothing takes the one write lock before anything is read.
        session.execute("delete from batch_failure where 0");
    }

    @Override
    void lockJobSoon(Session session, String jobName) {}

    @Override
    boolean takesSeveralStatements() {
        return false;
    }

    @Override
    String locking(boolean exclusive) {
        return "";
    }

    @Override
    void claim(long executionId) {
        claims.put(executionId, locks.lockExecution(executionId));
    }

    @Override
    void release(long executionId) {
        LockFile.Held claim = claims.remove(executionId);
        if (claim != null) {
            claim.close();
        }
    }

    @Override
    void renew(Session session, String executionIds) {}

    @Override
    Optional<String> whyGone(Session session, Leases.Claim claim, Owner asking) {
        return locks.isExecutionLocked(claim.executionId())
                ? Optional.empty()
                : Optional.of("ended without recording a result");
    }

    @Override
    void disconnect(Session session, String ownerToken) {}

    @Override
    public void close() {
        List.copyOf(claims.keySet()).forEach(this::release);
        locks.close();
    }
}
