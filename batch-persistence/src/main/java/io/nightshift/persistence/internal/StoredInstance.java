package io.nightshift.persistence.internal;

import jakarta.batch.runtime.BatchStatus;
import org.jspecify.annotations.Nullable;

/**
 * A job instance.
 *
 * @param identified whether parameters identify it; if not, only a restart of its execution finds it again
 */
public record StoredInstance(
        long id,
        String jobName,
        boolean identified,
        long runId,
        @Nullable String seriesDate,
        String uid,
        @Nullable String deployedAs,
        String definition,
        @Nullable String restartOn,
        @Nullable Purged purged) {
    /** How an instance ended whose executions and definition have been purged. */
    public record Purged(BatchStatus status, @Nullable String exitStatus) {}
}
