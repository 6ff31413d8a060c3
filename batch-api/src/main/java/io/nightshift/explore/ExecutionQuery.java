package io.nightshift.explore;

import jakarta.batch.runtime.BatchStatus;
import org.jspecify.annotations.Nullable;

/**
 * Which executions to list. Immutable.
 *
 * @param beforeId only executions with a lower id, for paging
 */
public record ExecutionQuery(
        @Nullable String jobName, @Nullable BatchStatus status, long beforeId, int limit) {
    /** The newest executions of any job. */
    public static ExecutionQuery latest(int limit) {
        return new ExecutionQuery(null, null, Long.MAX_VALUE, limit);
    }

    public ExecutionQuery ofJob(String name) {
        return new ExecutionQuery(name, status, beforeId, limit);
    }

    public ExecutionQuery withStatus(BatchStatus wanted) {
        return new ExecutionQuery(jobName, wanted, beforeId, limit);
    }

    public ExecutionQuery before(long executionId) {
        return new ExecutionQuery(jobName, status, executionId, limit);
    }
}
