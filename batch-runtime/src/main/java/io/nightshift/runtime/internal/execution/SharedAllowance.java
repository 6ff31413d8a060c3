package io.nightshift.runtime.internal.execution;

import io.nightshift.persistence.internal.StoredAssignment;
import io.nightshift.persistence.internal.Tally;
import io.nightshift.persistence.internal.WorkerStore;
import io.nightshift.persistence.internal.WorkerStore.Setback;

/** The allowance of a partition on a worker. The repository counts for all the step's partitions, if there is a limit. */
final class SharedAllowance implements Allowance {
    private final WorkerStore workers;
    private final StoredAssignment assignment;
    private long skips;
    private long retries;
    private boolean skipsLimited;

    /** @param used by this partition in this execution, on earlier workers */
    SharedAllowance(WorkerStore workers, StoredAssignment assignment, Tally used) {
        this.workers = workers;
        this.assignment = assignment;
        this.skips = used.skipEvents();
        this.retries = used.retries();
    }

    @Override
    public synchronized boolean takeSkip(long limit) {
        skipsLimited = limit < Long.MAX_VALUE;
        boolean allowed = !skipsLimited || workers.reserve(assignment, Setback.SKIP, skips, limit);
        skips += allowed ? 1 : 0;
        return allowed;
    }

    @Override
    public synchronized void returnSkips(long count) {
        skips -= count;
        if (skipsLimited && count > 0) {
            workers.release(assignment.hold(), Setback.SKIP, skips);
        }
    }

    @Override
    public synchronized boolean takeRetry(long limit) {
        boolean allowed = limit == Long.MAX_VALUE || workers.reserve(assignment, Setback.RETRY, retries, limit);
        retries += allowed ? 1 : 0;
        return allowed;
    }
}
