package io.nightshift.persistence.internal;

import io.nightshift.persistence.internal.sqlite.LockFile;
import jakarta.persistence.EntityManager;
import java.nio.file.Path;
import java.sql.Connection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** An owner lives as long as it holds its execution's byte of the lock file, so a frozen owner is still the owner. */
final class SqliteDatabase extends Database {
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
    void beginWriting(EntityManager entities) {
        // A write that changes nothing takes the one write lock before anything is read.
        entities.createNativeQuery("delete from batch_failure where 0").executeUpdate();
    }

    @Override
    void lockJob(EntityManager entities, String jobName) {}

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
    void renew(EntityManager entities, String executionIds) {}

    @Override
    Optional<String> whyGone(EntityManager entities, JobExecutionEntity execution, Owner asking) {
        return locks.isExecutionLocked(execution.id)
                ? Optional.empty()
                : Optional.of("ended without recording a result");
    }

    @Override
    void disconnect(EntityManager entities, String ownerToken) {}

    @Override
    public void close() {
        List.copyOf(claims.keySet()).forEach(this::release);
        locks.close();
    }
}
