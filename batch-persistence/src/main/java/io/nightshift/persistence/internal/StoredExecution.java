package io.nightshift.persistence.internal;

import jakarta.batch.runtime.BatchStatus;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** A job execution's own row. */
public record StoredExecution(
        long id,
        long instanceId,
        String jobName,
        BatchStatus status,
        @Nullable String exitStatus,
        Instant createdAt,
        @Nullable Instant startedAt,
        @Nullable Instant endedAt,
        Instant updatedAt,
        String owner) {
    public boolean isLive() {
        return endedAt == null;
    }
}
