package io.nightshift.runtime.internal.jbatch;

import com.ibm.jbatch.container.context.impl.StepContextImpl;
import com.ibm.jbatch.container.jobinstance.RuntimeFlowInSplitExecution;
import com.ibm.jbatch.container.jobinstance.RuntimeJobExecution;
import com.ibm.jbatch.container.jobinstance.StepExecutionImpl;
import com.ibm.jbatch.container.persistence.CheckpointData;
import com.ibm.jbatch.container.persistence.CheckpointDataKey;
import com.ibm.jbatch.container.status.JobStatus;
import com.ibm.jbatch.container.status.StepStatus;
import io.nightshift.persistence.internal.StoredStep;
import io.nightshift.runtime.internal.execution.Scope;
import io.nightshift.runtime.internal.execution.StepRun;
import io.nightshift.runtime.internal.execution.Strand;
import jakarta.batch.operations.JobExecutionIsRunningException;
import jakarta.batch.runtime.BatchStatus;
import jakarta.batch.runtime.JobInstance;
import java.sql.Timestamp;
import java.util.Properties;
import org.jspecify.annotations.Nullable;

/**
 * JBatch's persistence service. Its many calls during a step are gathered in memory: a step costs one transaction to
 * begin and one to end, and a chunk one UPDATE in the data's own transaction. The launch and the job's thread write
 * the instance and the execution.
 */
public final class PersistenceService extends RepositoryQueries {
    @Override
    public @Nullable StepStatus getStepStatus(long instanceId, String stepName) {
        Strand strand = Scope.current().strand();
        return strand.run()
                .earlier()
                .attempt(strand.keyOf(stepName))
                .map(EarlierStatus::new)
                .orElse(null);
    }

    @Override
    public StepExecutionImpl createStepExecution(long executionId, StepContextImpl context) {
        return new StepExecutionImpl(
                executionId, Scope.current().strand().beginStep(context).row().id());
    }

    @Override
    public StepStatus createStepStatus(long stepExecutionId) {
        return new StepStatus(stepExecutionId);
    }

    @Override
    public void updateStepStatus(long firstStepExecutionId, StepStatus status) {
        StepRun step = Scope.current().step();
        if (step != null) {
            step.stopper().statusChanges(status.getBatchStatus());
        }
    }

    @Override
    public void updateStepExecution(StepContextImpl context) {
        Scope scope = Scope.current();
        if (context.getEndTimeTS() == null) {
            scope.requireStep().stopper().started();
        } else {
            scope.strand().endStep(context.getBatchStatus(), context.getExitStatus());
        }
    }

    @Override
    public void updateWithFinalPartitionAggregateStepExecution(long executionId, StepContextImpl context) {
        updateStepExecution(context);
    }

    @Override
    public JobStatus getJobStatus(long instanceId) {
        Scope scope = Scope.find();
        return scope != null && scope.run().instanceId() == instanceId
                ? scope.strand().status()
                : storedStatus(instanceId);
    }

    /** JBatch's operator abandons through this; a controller's STOPPING is only a step towards the recorded end. */
    @Override
    public void updateBatchStatusOnly(long executionId, BatchStatus status, Timestamp time) {
        if (status == BatchStatus.ABANDONED) {
            repository().executions().abandon(execution(executionId)).ifPresent(live -> {
                throw new JobExecutionIsRunningException(
                        "Execution " + live.id() + " of this instance is running. Stop it first.");
            });
        }
    }

    /** JBatch has changed the strand's own status object. */
    @Override
    public void updateJobStatus(long instanceId, JobStatus status) {}

    /** Recorded at the launch. */
    @Override
    public void markJobStarted(long executionId, Timestamp time) {}

    /** Recorded by the job's thread, once its flows and partitions have ended. */
    @Override
    public void updateWithFinalExecutionStatusesAndTimestamps(
            long executionId, BatchStatus status, String exitStatus, Timestamp time) {}

    /** The step's transaction writes the real checkpoints; JBatch's own are empty. */
    @Override
    public void updateCheckpointData(CheckpointDataKey key, CheckpointData data) {}

    @Override
    public void createCheckpointData(CheckpointDataKey key, CheckpointData data) {}

    @Override
    public @Nullable CheckpointData getCheckpointData(CheckpointDataKey key) {
        return null;
    }

    @Override
    public JobInstance createJobInstance(String name, String tag, String xml) {
        throw stockKernelOnly();
    }

    @Override
    public JobInstance createSubJobInstance(String name, String tag) {
        throw stockKernelOnly();
    }

    @Override
    public RuntimeJobExecution createJobExecution(JobInstance instance, Properties parameters, BatchStatus status) {
        throw stockKernelOnly();
    }

    @Override
    public RuntimeFlowInSplitExecution createFlowInSplitExecution(JobInstance instance, BatchStatus status) {
        throw stockKernelOnly();
    }

    @Override
    public JobStatus createJobStatus(long instanceId) {
        throw stockKernelOnly();
    }

    private static UnsupportedOperationException stockKernelOnly() {
        return new UnsupportedOperationException(
                "Only JBatch's own kernel creates instances and executions apart from each other; Nightshift's does it in one transaction.");
    }

    /** What JBatch needs of an earlier attempt to decide whether the step runs again. */
    private static final class EarlierStatus extends StepStatus {
        private final int earlierStarts;
        private boolean planCompared;

        EarlierStatus(StoredStep attempt) {
            super(attempt.id());
            earlierStarts = attempt.startCount() - 1;
            setBatchStatus(attempt.status());
            setExitStatus(attempt.exitStatus());
        }

        @Override
        public int getStartCount() {
            return earlierStarts + super.getStartCount();
        }

        /**
         * The kernel compares plans, also when an attempt died before it had one. So the first question, which would
         * override the mapper, gets "none", and the second, which cannot take that for an answer, gets "any".
         */
        @Override
        public @Nullable Integer getNumPartitions() {
            boolean first = !planCompared;
            planCompared = true;
            return first ? null : 0;
        }
    }
}
