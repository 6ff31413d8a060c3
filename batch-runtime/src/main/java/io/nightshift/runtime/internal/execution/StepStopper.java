package io.nightshift.runtime.internal.execution;

import io.nightshift.spi.Durations;
import io.nightshift.spi.JobProperties;
import jakarta.batch.runtime.BatchStatus;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/** Lets a stop, an abort or its time limit reach a step, for as long as JBatch has that step running. */
public final class StepStopper {
    private final StepRun step;
    private final Stopper job;
    private final Thread thread = Thread.currentThread();
    private volatile @Nullable Runnable onStop;
    private @Nullable Future<?> timeout;

    /** Whether JBatch has the step in STARTED. Guarded by {@link #job}. */
    private boolean stoppable;

    /** Call it on the thread of the step. */
    StepStopper(StepRun step) {
        this.step = step;
        this.job = step.run().stopper();
    }

    /** JBatch has set the step to STARTED. */
    public void started() {
        synchronized (job) {
            stoppable = true;
            if (job.isStopping()) {
                markStopping();
            }
        }
        if (!step.key().isPartition()) {
            timeout = step.element()
                    .property(JobProperties.TIMEOUT)
                    .map(Durations::parse)
                    .map(limit -> step.run()
                            .engine()
                            .running()
                            .after(
                                    limit,
                                    () -> job.abort(
                                            "Step '" + step.key().name() + "' ran longer than its time limit of "
                                                    + Durations.format(limit) + " (" + JobProperties.TIMEOUT
                                                    + "). Run the job again to go on from its checkpoint.")))
                    .orElse(null);
        }
    }

    /** JBatch is about to look at, or set, the step's status. A stop is either wholly before this or wholly after. */
    public void statusChanges(BatchStatus status) {
        synchronized (job) {
            stoppable &= status == BatchStatus.STARTED;
        }
    }

    /** Lets no later stop change the step's outcome, and returns its status. */
    public BatchStatus closeToStops() {
        synchronized (job) {
            stoppable = false;
            return step.standardContext().getBatchStatus();
        }
    }

    void markStopping() {
        if (stoppable) {
            step.standardContext().setBatchStatus(BatchStatus.STOPPING);
        }
    }

    /** Sets what a stop calls while a batchlet runs. */
    public void onStop(@Nullable Runnable action) {
        onStop = action;
    }

    void tellBatchlet() {
        Runnable action = onStop;
        if (action != null) {
            Scope scope = Scope.assist(step);
            try {
                action.run();
            } finally {
                scope.leave();
            }
        }
    }

    void interrupt() {
        synchronized (job) {
            if (stoppable && !step.isPartitioned()) {
                thread.interrupt();
            }
        }
    }

    void ended(BatchStatus status) {
        statusChanges(status);
        if (timeout != null) {
            timeout.cancel(false);
        }
    }
}
