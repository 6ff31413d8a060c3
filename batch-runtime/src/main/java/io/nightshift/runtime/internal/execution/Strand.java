package io.nightshift.runtime.internal.execution;

import static java.util.Objects.requireNonNull;

import com.ibm.jbatch.container.context.impl.JobContextImpl;
import com.ibm.jbatch.container.context.impl.StepContextImpl;
import com.ibm.jbatch.container.jobinstance.JobInstanceImpl;
import com.ibm.jbatch.container.navigator.NavigatorFactory;
import com.ibm.jbatch.container.status.JobStatus;
import com.ibm.jbatch.jsl.model.JSLJob;
import io.nightshift.context.ExecutionContext;
import io.nightshift.explore.Failure;
import io.nightshift.persistence.internal.StepKey;
import io.nightshift.runtime.internal.Faults;
import io.nightshift.runtime.internal.definition.Element;
import io.nightshift.spi.CurrentStep;
import jakarta.batch.runtime.BatchStatus;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One thread of an execution: the job's own, a flow's in a split, or a partition's. It runs one step at a time. */
public final class Strand {
    private final JobRun run;
    private final @Nullable Partition partition;
    private final Blame blame = new Blame();
    private final Lifetime lifetime = new Lifetime();
    private final JobContextView jobContext;
    private final Context standard;
    private final JobStatus status;
    private volatile @Nullable StepRun step;

    /** A partition of a step, with its properties in the plan and the step as they resolve it. */
    public record Partition(Allowance allowance, int number, Map<String, String> properties, Element step) {}

    public Strand(JobRun run, JSLJob model, @Nullable Partition partition) {
        this.run = run;
        this.partition = partition;
        this.jobContext = run.newContextView();
        this.standard = new Context(model);
        var instance = new JobInstanceImpl(run.instanceId());
        instance.setJobName(run.admitted().instance().jobName());
        this.status = new JobStatus(run.instanceId());
        status.setJobInstance(instance);
    }

    public JobRun run() {
        return run;
    }

    public @Nullable Partition partition() {
        return partition;
    }

    public @Nullable StepRun step() {
        return step;
    }

    public Blame blame() {
        return blame;
    }

    /** Holds the artifacts that belong to no step. */
    public Lifetime lifetime() {
        return lifetime;
    }

    public JobContextImpl standardContext() {
        return standard;
    }

    /** JBatch's record of the strand, which lives in memory only. */
    public JobStatus status() {
        return status;
    }

    public StepKey keyOf(String stepName) {
        return new StepKey(stepName, partition == null ? StepKey.WHOLE : partition.number());
    }

    /** The job's context for artifacts outside a step. */
    public ExecutionContext jobContext() {
        return jobContext.context();
    }

    /** Stores what a job listener or decider has changed. */
    public void saveJobContext() {
        Map<String, byte @Nullable []> changes = jobContext.changes(jobContext.snapshot());
        if (!changes.isEmpty()) {
            run.patiently(() -> {
                run.stepStore().changeJobContext(run.executionId(), changes);
                return true;
            });
            jobContext.committed(changes);
        }
    }

    public void refreshJobContext() {
        jobContext.refresh();
    }

    public StepRun beginStep(StepContextImpl context) {
        StepRun begun = StepStart.begin(this, context);
        step = begun;
        CurrentStep.bind(begun.services());
        return begun;
    }

    public void endStep(BatchStatus outcome, String exitStatus) {
        StepRun ending = requireNonNull(step);
        try {
            StepEnd.record(ending, outcome, exitStatus);
        } catch (RuntimeException e) {
            run.failures()
                    .add(ending.blame()
                            .failure(ending.key())
                            .orElseGet(() -> new Failure(
                                    ending.key().name(),
                                    ending.key().partitionOrNull(),
                                    Faults.describe(e),
                                    Faults.stackTrace(e))));
            throw e;
        } finally {
            step = null;
            CurrentStep.bind(null);
        }
    }

    /** Ends what JBatch left open, destroys the strand's artifacts, and reports a failure that no step has. */
    public void close() {
        try {
            StepRun open = step;
            if (open != null) {
                Optional.ofNullable(blame.cause()).ifPresent(open.blame()::first);
                endStep(BatchStatus.FAILED, BatchStatus.FAILED.name());
            }
        } catch (RuntimeException e) {
            blame.first(e);
        }
        lifetime.end();
        Throwable cause = blame.cause();
        // JBatch's own exceptions mostly restate that a step has failed.
        if (cause != null
                && !(run.failures().any()
                        && Faults.chain(cause).get(0).getClass().getName().startsWith("com.ibm.jbatch."))) {
            blame.failure(null).ifPresent(run.failures()::add);
        }
    }

    void stop() {
        standard.stop();
    }

    /** Keeps a stop and JBatch's own changes of status from overwriting each other. */
    private static final class Context extends JobContextImpl {
        Context(JSLJob model) {
            super(NavigatorFactory.createJobNavigator(model), model.getProperties());
        }

        @Override
        public synchronized BatchStatus getBatchStatus() {
            return super.getBatchStatus();
        }

        @Override
        public synchronized void setBatchStatus(BatchStatus next) {
            if (next != BatchStatus.STARTED || getBatchStatus() != BatchStatus.STOPPING) {
                super.setBatchStatus(next);
            }
        }

        synchronized void stop() {
            if (getBatchStatus() == BatchStatus.STARTING || getBatchStatus() == BatchStatus.STARTED) {
                setBatchStatus(BatchStatus.STOPPING);
            }
        }
    }
}
