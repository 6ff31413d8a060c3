package io.nightshift.explore;

import jakarta.batch.runtime.BatchStatus;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Which executions to list. Immutable.
 *
 * @param beforeId only executions with a lower id, for paging
 * @param conditions further ones, which must all hold
 */
public record ExecutionQuery(
        @Nullable String jobName, @Nullable BatchStatus status, long beforeId, int limit, List<Condition> conditions) {
    /** A condition on an execution. */
    public sealed interface Condition {}

    /** It has not ended. */
    public record Running() implements Condition {}

    /** It failed or was stopped, and nobody has restarted or abandoned its instance since. */
    public record Unfinished() implements Condition {}

    /** It belongs to that instance. */
    public record OfInstance(long instanceId) implements Condition {}

    /** It ended at or after that time, or has not ended. */
    public record Since(Instant time) implements Condition {}

    /** It was launched before that time. */
    public record Until(Instant time) implements Condition {}

    /**
     * A parameter's value contains the text, whatever the case of its letters.
     *
     * @param name null for any parameter
     */
    public record Parameter(@Nullable String name, String text) implements Condition {}

    public ExecutionQuery {
        conditions = List.copyOf(conditions);
    }

    public ExecutionQuery(@Nullable String jobName, @Nullable BatchStatus status, long beforeId, int limit) {
        this(jobName, status, beforeId, limit, List.of());
    }

    /** The newest executions of any job. */
    public static ExecutionQuery latest(int limit) {
        return new ExecutionQuery(null, null, Long.MAX_VALUE, limit);
    }

    public ExecutionQuery ofJob(String name) {
        return new ExecutionQuery(name, status, beforeId, limit, conditions);
    }

    public ExecutionQuery withStatus(BatchStatus wanted) {
        return new ExecutionQuery(jobName, wanted, beforeId, limit, conditions);
    }

    public ExecutionQuery before(long executionId) {
        return new ExecutionQuery(jobName, status, executionId, limit, conditions);
    }

    public ExecutionQuery where(Condition condition) {
        return new ExecutionQuery(
                jobName,
                status,
                beforeId,
                limit,
                Stream.concat(conditions.stream(), Stream.of(condition)).toList());
    }
}
