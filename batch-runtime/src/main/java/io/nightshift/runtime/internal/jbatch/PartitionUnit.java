package io.nightshift.runtime.internal.jbatch;

import com.ibm.jbatch.container.impl.PartitionThreadRootControllerImpl;
import com.ibm.jbatch.container.jobinstance.RuntimeJobExecution;
import com.ibm.jbatch.container.util.BatchPartitionWorkUnit;
import com.ibm.jbatch.container.util.PartitionDataWrapper;
import com.ibm.jbatch.container.util.PartitionsBuilderConfig;
import com.ibm.jbatch.jsl.model.JSLJob;
import io.nightshift.runtime.internal.definition.Element;
import io.nightshift.runtime.internal.execution.JobRun;
import io.nightshift.runtime.internal.execution.PartitionPlans;
import io.nightshift.runtime.internal.execution.StepRun;
import io.nightshift.runtime.internal.execution.Strand;
import jakarta.batch.runtime.BatchStatus;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import org.jspecify.annotations.Nullable;

/** One partition. It always reports a status to the analyzer, which would otherwise wait for ever. */
final class PartitionUnit extends BatchPartitionWorkUnit implements StrandWork {
    private final Strand strand;
    private final @Nullable StatusWatch analyzer;

    private PartitionUnit(Kernel kernel, Strand strand, RuntimeJobExecution execution, PartitionsBuilderConfig config) {
        super(kernel, execution, config);
        this.strand = strand;
        this.analyzer = config.getAnalyzerQueue() == null ? null : new StatusWatch(config.getAnalyzerQueue());
        var own = new PartitionsBuilderConfig(
                config.getJobModels(),
                config.getPartitionProperties(),
                analyzer,
                config.getCompletedQueue(),
                config.getRootJobExecutionId());
        this.controller = new PartitionThreadRootControllerImpl(execution, own) {
            @Override
            protected void logWarning(String message, Throwable thrown) {
                strand.blame().first(thrown);
            }
        };
    }

    static PartitionUnit of(Kernel kernel, StepRun parent, int number, PartitionsBuilderConfig config) {
        JobRun run = parent.run();
        Map<String, String> plan = PartitionPlans.of(config.getPartitionProperties(), number);
        Element step = run.admitted()
                .definition()
                .resolvePartition(parent.key().name(), run.parameters().values(), plan);
        JSLJob model = config.getJobModels().get(number);
        model.getExecutionElements()
                .set(0, new JobModels(run).partition(step, parent.row().id()));
        var strand = new Strand(run, model, new Strand.Partition(parent, number, plan, step));
        RuntimeJobExecution execution =
                StrandWork.prepare(strand, instance -> new RuntimeJobExecution(instance, run.executionId()));
        execution.setPartitionInstance(number);
        return new PartitionUnit(kernel, strand, execution, config);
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
            strand.run().leave(strand);
            if (analyzer != null) {
                analyzer.reportStatus(getBatchStatus());
            }
            markThreadCompleted();
        }
    }

    /** Passes collector data on at once, and the status when the partition has wholly ended. */
    private static final class StatusWatch extends LinkedBlockingQueue<PartitionDataWrapper> {
        private final BlockingQueue<PartitionDataWrapper> analyzer;
        private @Nullable PartitionDataWrapper status;

        StatusWatch(BlockingQueue<PartitionDataWrapper> analyzer) {
            this.analyzer = analyzer;
        }

        @Override
        public boolean add(PartitionDataWrapper event) {
            if (event.getEventType() == PartitionDataWrapper.PartitionEventType.ANALYZE_STATUS) {
                status = event;
                return true;
            }
            return analyzer.add(event);
        }

        void reportStatus(BatchStatus ofStrand) {
            if (status == null || (ofStrand == BatchStatus.FAILED && status.getBatchstatus() != ofStrand)) {
                status = new PartitionDataWrapper();
                status.setEventType(PartitionDataWrapper.PartitionEventType.ANALYZE_STATUS);
                status.setBatchStatus(ofStrand);
                status.setExitStatus(ofStrand.name());
            }
            analyzer.add(status);
        }
    }
}
