package io.nightshift.console;

import io.nightshift.operations.PurgeReport;
import java.util.List;

/**
 * Starts, stops and inspects jobs, under the same rules as REST. A refusal is an {@link IllegalStateException}.
 *
 * <p>Parameters are written as in a URL, so that a generic client can give them: {@code date=2026-01-31&note=a%26b}.
 */
public interface OperationsMXBean {
    List<String> getJobs();

    String getDatabase();

    List<ExecutionInfo> getRunning();

    /** Returns the execution's id. */
    long start(String job, String parameters, boolean next);

    /**
     * Returns the new execution's id.
     *
     * @param fromStep empty to resume at the checkpoint
     */
    long restart(long executionId, String parameters, String fromStep);

    void stop(long executionId);

    void abandon(long executionId);

    ExecutionInfo execution(long executionId);

    /** Queues a schedule's firings from one ISO date to another, and returns how many are open. */
    long backfill(String schedule, String from, String to);

    /**
     * Removes old history, or only counts it.
     *
     * @param olderThan such as {@code 30d}; empty for any age
     * @param keep negative for no count
     */
    PurgeReport purge(String olderThan, int keep, boolean preview);
}
