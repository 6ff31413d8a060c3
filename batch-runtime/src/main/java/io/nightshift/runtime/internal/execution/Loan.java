package io.nightshift.runtime.internal.execution;

import io.nightshift.explore.Failure;
import io.nightshift.persistence.internal.StepKey;
import io.nightshift.persistence.internal.StoredAssignment;
import io.nightshift.persistence.internal.StoredAssignment.Outcome;
import io.nightshift.persistence.internal.StoredStep;
import io.nightshift.persistence.internal.Tally;
import io.nightshift.runtime.internal.Engine;
import jakarta.batch.runtime.BatchStatus;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A worker's run of a partition or a whole job, within an execution that another process owns. */
public final class Loan {
    private final StoredAssignment assignment;
    private final JobRun run;
    private volatile boolean handingBack;

    /** Goes on from {@code begun}: the rows that earlier workers have left of this work in this execution. */
    public Loan(Engine engine, JobRun.Admitted admitted, StoredAssignment assignment, List<StoredStep> begun) {
        this.assignment = assignment;
        this.run = new JobRun(engine, admitted, this);
        begun.forEach(run.steps()::record);
    }

    public StoredAssignment assignment() {
        return assignment;
    }

    public JobRun run() {
        return run;
    }

    /** A partition's properties in the plan; for a whole job, the pools of its steps. */
    public Map<String, String> properties() {
        return PartitionPlans.of(
                run.secrets()
                        .reveal(PartitionPlans.read(assignment.terms().properties())
                                .getPartitionProperties()),
                0);
    }

    /** Call it once the markers are settled. */
    public Allowance allowance(StepKey partition) {
        return new SharedAllowance(
                run.repository().workers(),
                assignment,
                run.earlier()
                        .attempt(partition)
                        .filter(run.steps()::hasBegun)
                        .map(attempt -> attempt.progress().tally())
                        .orElse(Tally.ZERO));
    }

    /** Stops the work so that another worker can go on with it. */
    public void stopToHandBack() {
        handingBack = true;
        run.stopper().stop();
    }

    public boolean isHandingBack() {
        return handingBack;
    }

    public void storeLog() {
        run.log().flush();
    }

    /** What to tell the manager of work that ended so. */
    public Outcome outcome(BatchStatus reached, @Nullable String exitStatus, @Nullable String restartOn) {
        String abortReason = run.stopper().abortReason();
        boolean aborted = abortReason != null && reached == BatchStatus.STOPPED;
        if (abortReason != null && aborted && !run.failures().any()) {
            run.failures().add(new Failure(null, null, abortReason, null));
        }
        return new Outcome(
                aborted ? BatchStatus.FAILED : reached,
                exitStatus == null || exitStatus.equals(reached.name())
                        ? null
                        : run.secrets().mask(exitStatus),
                restartOn,
                run.failures().hasLostConnection());
    }

    /** Records the end. Returns false if the work has been taken away. */
    public boolean end(Outcome outcome) {
        return run.repository()
                .workers()
                .end(assignment.hold(), outcome, run.failures().unstored());
    }
}
