package io.nightshift.persistence.internal;

import jakarta.batch.runtime.BatchStatus;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * One attempt at a step or partition.
 *
 * @param plan the partition plan, once there is one
 * @param markerSource the extra data source whose commit marker may be ahead of {@code progress}
 */
public record StoredStep(
        long id,
        StepKey key,
        BatchStatus status,
        @Nullable String exitStatus,
        Instant startedAt,
        @Nullable Instant endedAt,
        int startCount,
        Carried earlier,
        StepProgress progress,
        @Nullable String plan,
        @Nullable String markerSource) {
    public boolean isComplete() {
        return status == BatchStatus.COMPLETED;
    }

    /** What this attempt and those before it have committed. */
    public Carried total() {
        return earlier.plus(progress.tally());
    }

    public StoredStep ended(BatchStatus outcome) {
        return new StoredStep(
                id,
                key,
                outcome,
                outcome.name(),
                startedAt,
                Instant.now(),
                startCount,
                earlier,
                progress,
                plan,
                markerSource);
    }

    public StoredStep withProgress(StepProgress next) {
        return new StoredStep(
                id, key, status, exitStatus, startedAt, endedAt, startCount, earlier, next, plan, markerSource);
    }
}
