package io.nightshift.runtime.internal.jbatch;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.ibm.jbatch.container.impl.PartitionThreadRootControllerImpl;
import com.ibm.jbatch.container.jobinstance.RuntimeJobExecution;
import com.ibm.jbatch.container.util.BatchPartitionWorkUnit;
import com.ibm.jbatch.container.util.PartitionDataWrapper;
import com.ibm.jbatch.container.util.PartitionsBuilderConfig;
import com.ibm.jbatch.jsl.model.JSLJob;
import io.nightshift.NightshiftException;
import io.nightshift.persistence.internal.StepKey;
import io.nightshift.persistence.internal.StoredAssignment.Outcome;
import io.nightshift.runtime.internal.definition.Element;
import io.nightshift.runtime.internal.execution.Allowance;
import io.nightshift.runtime.internal.execution.JobRun;
import io.nightshift.runtime.internal.execution.Loan;
import io.nightshift.runtime.internal.execution.PartitionPlans;
import io.nightshift.runtime.internal.execution.StepRun;
import io.nightshift.runtime.internal.execution.Strand;
import io.nightshift.runtime.internal.remote.Dispatch;
import jakarta.batch.runtime.BatchStatus;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** One partition, run here or by a worker. It always reports a status to the analyzer, which would otherwise wait for ever. */
public final class PartitionUnit extends BatchPartitionWorkUnit implements StrandWork {
    private final Strand strand;
    private final @Nullable StatusWatch analyzer;
    private final @Nullable Dispatch workers;

    private PartitionUnit(
            Kernel kernel,
            Strand strand,
            RuntimeJobExecution execution,
            PartitionsBuilderConfig config,
            @Nullable Dispatch workers) {
        super(kernel, execution, config);
        this.strand = strand;
        this.workers = workers;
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

    /** @param workers null to run it in this process */
    static PartitionUnit of(
            Kernel kernel, StepRun parent, int number, PartitionsBuilderConfig config, @Nullable Dispatch workers) {
        Strand strand = strand(
                parent.run(),
                new StepKey(parent.key().name(), number),
                parent.row().id(),
                config.getJobModels().get(number),
                PartitionPlans.of(config.getPartitionProperties(), number),
                parent.allowance());
        return new PartitionUnit(kernel, strand, execution(strand), config, workers);
    }

    /** Runs, on the calling thread, a partition that this process has taken as a worker. */
    public static Outcome runOnWorker(Loan loan, StepKey key) throws SQLException {
        JobRun run = loan.run();
        run.earlier().settleMarkers(run);
        Strand strand = strand(
                run,
                key,
                loan.assignment().terms().stepExecutionId(),
                new JobModels(run).partitionJob(key),
                loan.properties(),
                loan.allowance(key));
        // The manager's analyzer gets the collector's data through the repository; only the status is of use here.
        var status = new AtomicReference<PartitionDataWrapper>();
        var lastEvent = new LinkedBlockingQueue<PartitionDataWrapper>() {
            @Override
            public boolean add(PartitionDataWrapper event) {
                status.set(event);
                return true;
            }
        };
        var config = new PartitionsBuilderConfig(List.of(), null, lastEvent, null, run.executionId());
        var unit = new PartitionUnit(new Kernel(), strand, execution(strand), config, null);
        run.stopper().join(strand);
        unit.run(run::endLifetime);
        PartitionDataWrapper ended = requireNonNull(status.get());
        return new Outcome(ended.getBatchstatus(), ended.getExitStatus(), null, false);
    }

    private static Strand strand(
            JobRun run, StepKey key, long parentId, JSLJob model, Map<String, String> plan, Allowance allowance) {
        Element step = run.admitted()
                .definition()
                .resolvePartition(key.name(), run.parameters().values(), plan);
        model.getExecutionElements().clear();
        model.getExecutionElements().add(new JobModels(run).partition(step, parentId));
        return new Strand(run, model, new Strand.Partition(allowance, key.partition(), plan, step));
    }

    private static RuntimeJobExecution execution(Strand strand) {
        RuntimeJobExecution execution = StrandWork.prepare(
                strand,
                instance -> new RuntimeJobExecution(instance, strand.run().executionId()));
        execution.setPartitionInstance(requireNonNull(strand.partition()).number());
        return execution;
    }

    @Override
    public Strand strand() {
        return strand;
    }

    @Override
    public void run() {
        run(() -> {});
    }

    private void run(Runnable lastInScope) {
        try {
            StrandWork.run(
                    strand, workers == null ? controller::originateExecutionOnThread : this::awaitWorker, lastInScope);
        } finally {
            strand.run().stopper().leave(strand);
            if (analyzer != null) {
                analyzer.reportStatus(getBatchStatus());
            }
            markThreadCompleted();
        }
    }

    private void awaitWorker() {
        Strand.Partition partition = requireNonNull(strand.partition());
        Outcome outcome = requireNonNull(workers).partition(partition.number(), partition.properties(), this::analyze);
        // An analyzer that has missed data must not see the step complete.
        BatchStatus status = strand.blame().latest() == null ? outcome.status() : BatchStatus.FAILED;
        strand.standardContext().setBatchStatus(status);
        if (analyzer != null) {
            analyzer.add(statusEvent(status, requireNonNullElse(outcome.exitStatus(), status.name())));
        }
    }

    private void analyze(byte[] collected) {
        var event = new PartitionDataWrapper();
        event.setEventType(PartitionDataWrapper.PartitionEventType.ANALYZE_COLLECTOR_DATA);
        try {
            event.setCollectorData(
                    collected.length == 0
                            ? null
                            : strand.run().engine().serializer().read(collected, "the collector's data"));
            requireNonNull(analyzer).add(event);
        } catch (NightshiftException unreadable) {
            strand.blame().first(unreadable);
        }
    }

    private static PartitionDataWrapper statusEvent(BatchStatus status, String exitStatus) {
        var event = new PartitionDataWrapper();
        event.setEventType(PartitionDataWrapper.PartitionEventType.ANALYZE_STATUS);
        event.setBatchStatus(status);
        event.setExitStatus(exitStatus);
        return event;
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
                status = statusEvent(ofStrand, ofStrand.name());
            }
            analyzer.add(status);
        }
    }
}
