package io.nightshift.runtime.internal.artifact;

import io.nightshift.runtime.internal.execution.StepRun;
import jakarta.batch.api.partition.PartitionReducer;
import jakarta.batch.runtime.BatchStatus;

/** JBatch tells a reducer ROLLBACK even on success, since it asks before it has marked the step COMPLETED. */
record TruthfulReducer(StepRun step, PartitionReducer reducer) implements PartitionReducer {
    @Override
    public void beginPartitionedStep() throws Exception {
        reducer.beginPartitionedStep();
    }

    @Override
    public void beforePartitionedStepCompletion() throws Exception {
        reducer.beforePartitionedStepCompletion();
    }

    @Override
    public void rollbackPartitionedStep() throws Exception {
        reducer.rollbackPartitionedStep();
    }

    @Override
    public void afterPartitionedStepCompletion(PartitionStatus told) throws Exception {
        reducer.afterPartitionedStepCompletion(
                step.stopper().closeToStops() == BatchStatus.STARTED
                        ? PartitionStatus.COMMIT
                        : PartitionStatus.ROLLBACK);
    }
}
