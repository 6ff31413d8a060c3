package io.nightshift.runtime.internal.execution;

import io.nightshift.persistence.internal.OwnershipLostException;
import io.nightshift.persistence.internal.Repository;
import io.nightshift.persistence.internal.StoredExecution;
import java.util.List;

/** Knows whether this process still holds an execution, or its loan. */
final class Ownership {
    private final JobRun run;
    private volatile long leaseSeenAt = System.nanoTime();

    Ownership(JobRun run) {
        this.run = run;
    }

    void leaseRenewed(long beganAt) {
        leaseSeenAt = beganAt;
    }

    /**
     * An owner asks the database only if its lease may have run out.
     *
     * @throws OwnershipLostException if another process has taken over
     */
    void check() {
        Repository repository = run.repository();
        Loan loan = run.loan();
        if (loan != null) {
            repository.workers().check(loan.assignment().hold());
        } else if (System.nanoTime() - leaseSeenAt > repository.leases().lease().toNanos() * 2 / 3) {
            long now = System.nanoTime();
            repository.leases().renew(List.of(run.executionId()));
            if (repository
                    .executions()
                    .find(run.executionId())
                    .filter(StoredExecution::isLive)
                    .isEmpty()) {
                throw new OwnershipLostException();
            }
            leaseSeenAt = now;
        }
    }
}
