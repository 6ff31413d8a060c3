package io.nightshift.explore;

import java.util.List;
import java.util.Optional;

/**
 * Reads the repository. Thread-safe, and injectable.
 *
 * <p>An execution whose process has died is marked FAILED before it is returned.
 */
public interface JobExplorer {
    /** One execution with its steps, parameters and failures. */
    Optional<ExecutionSummary> execution(long executionId);

    /** The executions that match, newest first. */
    List<ExecutionSummary> executions(ExecutionQuery query);

    /**
     * One page of the items skipped by this execution and the earlier executions of its instance, oldest first.
     *
     * @param afterId 0 for the first page, then the id of the last reject seen
     */
    List<Reject> rejects(long executionId, long afterId, int limit);

    /** How many items {@link #rejects} has in all. */
    long rejectCount(long executionId);
}
