package io.nightshift.runtime.internal.jbatch;

import com.ibm.jbatch.container.impl.FlowInSplitThreadRootControllerImpl;
import com.ibm.jbatch.container.jobinstance.RuntimeFlowInSplitExecution;
import com.ibm.jbatch.container.status.ExecutionStatus;
import com.ibm.jbatch.container.status.ExtendedBatchStatus;
import com.ibm.jbatch.container.util.BatchFlowInSplitWorkUnit;
import com.ibm.jbatch.container.util.FlowInSplitBuilderConfig;
import io.nightshift.runtime.internal.execution.JobRun;
import io.nightshift.runtime.internal.execution.Strand;
import jakarta.batch.runtime.BatchStatus;

/** One flow of a split. It always reports a status, so that the split awaits its siblings whatever happens. */
final class FlowUnit extends BatchFlowInSplitWorkUnit implements StrandWork {
    private final Strand strand;

    private FlowUnit(
            Kernel kernel, Strand strand, RuntimeFlowInSplitExecution execution, FlowInSplitBuilderConfig config) {
        super(kernel, execution, config);
        this.strand = strand;
        this.controller = new FlowInSplitThreadRootControllerImpl(execution, config) {
            @Override
            protected void logWarning(String message, Throwable thrown) {
                strand.blame().first(thrown);
            }

            @Override
            protected void batchStatusFailedFromException() {
                updateJobBatchStatus(BatchStatus.FAILED);
            }
        };
    }

    static FlowUnit of(Kernel kernel, JobRun run, FlowInSplitBuilderConfig config) {
        var strand = new Strand(run, config.getJobModel(), null);
        return new FlowUnit(
                kernel,
                strand,
                StrandWork.prepare(strand, instance -> new RuntimeFlowInSplitExecution(instance, run.executionId())),
                config);
    }

    @Override
    public Strand strand() {
        return strand;
    }

    @Override
    public void run() {
        try {
            StrandWork.run(strand, controller::originateExecutionOnThread, () -> {});
        } finally {
            if (getJobExecutionImpl().getFlowStatus() == null) {
                boolean failed = getBatchStatus() == BatchStatus.FAILED;
                getJobExecutionImpl()
                        .setFlowStatus(new ExecutionStatus(
                                failed
                                        ? ExtendedBatchStatus.EXCEPTION_THROWN
                                        : ExtendedBatchStatus.JOB_OPERATOR_STOPPING));
                if (failed) {
                    // An Error, or a fault of the runtime's, ends the whole job.
                    strand.run().stopper().stop();
                }
            }
            strand.run().stopper().leave(strand);
            markThreadCompleted();
        }
    }
}
