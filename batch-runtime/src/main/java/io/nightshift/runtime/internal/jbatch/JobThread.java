package io.nightshift.runtime.internal.jbatch;

import com.ibm.jbatch.container.impl.JobControllerImpl;
import com.ibm.jbatch.container.jobinstance.RuntimeJobExecution;
import io.nightshift.explore.ExecutionSummary;
import io.nightshift.explore.Failure;
import io.nightshift.persistence.internal.StoredAssignment.Outcome;
import io.nightshift.runtime.internal.Faults;
import io.nightshift.runtime.internal.execution.JobRun;
import io.nightshift.runtime.internal.execution.RunEnd;
import io.nightshift.runtime.internal.execution.Scope;
import io.nightshift.runtime.internal.execution.Strand;
import io.nightshift.runtime.internal.remote.Dispatch;
import io.nightshift.runtime.internal.remote.Placement;
import io.nightshift.spi.Durations;
import io.nightshift.spi.JobProperties;
import jakarta.batch.runtime.BatchStatus;
import java.sql.SQLException;
import java.util.Optional;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Runs an admitted execution to its recorded end. */
public final class JobThread implements Runnable {
    private static final long PLACE_POLL_MILLIS = 100;

    private final JobRun run;
    private final boolean needsPlace;
    private final boolean staysHere;
    private boolean hasPlace;

    /** @param hasPlace whether the launch has taken one of the places for top-level jobs */
    public JobThread(JobRun run, boolean needsPlace, boolean hasPlace) {
        this.run = run;
        this.needsPlace = needsPlace;
        this.hasPlace = hasPlace;
        // A job that a worker runs as a step could wait for ever for the place that its parent has.
        Scope launching = Scope.find();
        this.staysHere = launching != null && launching.run().loan() != null;
    }

    @Override
    public void run() {
        ExecutionSummary summary;
        try {
            try {
                summary = execute();
            } catch (Exception | Error e) {
                run.failures().add(new Failure(null, null, Faults.describe(e), Faults.stackTrace(e)));
                summary = RunEnd.record(
                        run, BatchStatus.FAILED, null, run.admitted().instance().restartOn());
            } finally {
                run.engine().running().remove(run);
                if (hasPlace) {
                    run.engine().running().places().release();
                }
            }
        } catch (RuntimeException | Error e) {
            run.result().completeExceptionally(e);
            return;
        }
        run.result().complete(summary);
    }

    private ExecutionSummary execute() throws InterruptedException, SQLException {
        String restartOn = run.admitted().instance().restartOn();
        if (needsPlace && !hasPlace && !awaitPlace()) {
            return RunEnd.record(run, BatchStatus.STOPPED, null, restartOn);
        }
        Optional<Future<?>> timeout = run.admitted()
                .job()
                .property(JobProperties.TIMEOUT)
                .map(Durations::parse)
                .map(limit -> run.engine()
                        .running()
                        .after(
                                limit,
                                () -> run.stopper()
                                        .abort("The job ran longer than its time limit of " + Durations.format(limit)
                                                + " (" + JobProperties.TIMEOUT
                                                + "). Run it again to go on from its checkpoint.")));
        Outcome outcome;
        try {
            Placement placement = Placement.of(run);
            String pool = staysHere ? null : placement.jobPool();
            outcome = pool == null ? runHere(run) : runOnWorker(pool, placement);
        } finally {
            timeout.ifPresent(pending -> pending.cancel(false));
        }
        return RunEnd.record(run, outcome.status(), outcome.exitStatus(), outcome.restartOn());
    }

    private Outcome runOnWorker(String pool, Placement placement) {
        try (var dispatch = new Dispatch(run, null, pool)) {
            Outcome outcome = dispatch.job(placement.stepPools());
            boolean keepsRestartPoint = outcome.restartOn() == null
                    && outcome.status() != BatchStatus.COMPLETED
                    && run.steps().progress().isEmpty();
            return keepsRestartPoint
                    ? new Outcome(
                            outcome.status(),
                            outcome.exitStatus(),
                            run.admitted().instance().restartOn(),
                            false)
                    : outcome;
        }
    }

    /** Runs the job's steps on the calling thread, and leaves it to the caller to record the end. */
    public static Outcome runHere(JobRun run) throws SQLException {
        String restartOn = run.admitted().instance().restartOn();
        run.earlier().settleMarkers(run);
        run.earlier().requireSameInputs(run);
        var strand = new Strand(run, new JobModels(run).job(), null);
        run.stopper().join(strand);
        StrandWork.run(strand, () -> controller(strand, restartOn).originateExecutionOnThread(), () -> {
            run.stopper().leave(strand);
            run.stopper().awaitStrands();
            run.endLifetime();
        });
        BatchStatus status = strand.standardContext().getBatchStatus();
        // A restart point holds until the job has got past it.
        String nextRestartOn = strand.status().getRestartOn() != null
                        || status == BatchStatus.COMPLETED
                        || !run.steps().progress().isEmpty()
                ? strand.status().getRestartOn()
                : restartOn;
        return new Outcome(
                status == BatchStatus.STOPPING ? BatchStatus.STOPPED : status,
                strand.standardContext().getExitStatus(),
                nextRestartOn,
                false);
    }

    private boolean awaitPlace() throws InterruptedException {
        while (!hasPlace && !run.stopper().isStopping()) {
            hasPlace = run.engine().running().places().tryAcquire(PLACE_POLL_MILLIS, TimeUnit.MILLISECONDS);
        }
        if (hasPlace) {
            run.repository().executions().markStarted(run.executionId());
        }
        return hasPlace;
    }

    private static JobControllerImpl controller(Strand strand, @Nullable String restartOn) {
        RuntimeJobExecution execution = StrandWork.prepare(
                strand,
                instance -> new RuntimeJobExecution(instance, strand.run().executionId()) {
                    private boolean asked;

                    // Only the job begins there. JBatch asks again for each flow, which would not find it.
                    @Override
                    public @Nullable String getRestartOn() {
                        boolean first = !asked;
                        asked = true;
                        return first ? restartOn : null;
                    }
                });
        return new JobControllerImpl(execution) {
            @Override
            protected void logWarning(String message, Throwable thrown) {
                strand.blame().first(thrown);
            }
        };
    }
}
