package io.nightshift.runtime.internal.jbatch;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.ibm.jbatch.container.jobinstance.RuntimeJobExecution;
import com.ibm.jbatch.container.services.IBatchKernelService;
import com.ibm.jbatch.container.services.IJobExecution;
import com.ibm.jbatch.container.services.impl.NoOpBatchSecurityHelper;
import com.ibm.jbatch.container.util.BatchFlowInSplitWorkUnit;
import com.ibm.jbatch.container.util.BatchPartitionWorkUnit;
import com.ibm.jbatch.container.util.BatchWorkUnit;
import com.ibm.jbatch.container.util.FlowInSplitBuilderConfig;
import com.ibm.jbatch.container.util.PartitionsBuilderConfig;
import com.ibm.jbatch.spi.BatchSPIManager;
import com.ibm.jbatch.spi.BatchSecurityHelper;
import io.nightshift.InvalidRequestException;
import io.nightshift.NightshiftException;
import io.nightshift.launch.JobRequest;
import io.nightshift.persistence.internal.StepKey;
import io.nightshift.persistence.internal.StoredStep;
import io.nightshift.runtime.internal.Engine;
import io.nightshift.runtime.internal.execution.JobRun;
import io.nightshift.runtime.internal.execution.PartitionPlans;
import io.nightshift.runtime.internal.execution.Scope;
import io.nightshift.runtime.internal.execution.StepRun;
import io.nightshift.runtime.internal.execution.Strand;
import io.nightshift.runtime.internal.launch.Admission;
import io.nightshift.runtime.internal.remote.Dispatch;
import io.nightshift.runtime.internal.remote.Placement;
import jakarta.batch.operations.JobExecutionAlreadyCompleteException;
import jakarta.batch.operations.JobExecutionNotRunningException;
import jakarta.batch.operations.JobRestartException;
import jakarta.batch.operations.JobStartException;
import jakarta.batch.runtime.JobInstance;
import java.util.List;
import java.util.Properties;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * JBatch's kernel. Every operator starts, restarts and stops through it, so the promises hold whichever one is used.
 * Flows and partitions are threads of their execution, and have no instance or execution of their own.
 */
public final class Kernel extends JBatchServices.Stateless implements IBatchKernelService {
    @Override
    public IJobExecution startJob(String jobName) {
        return startJob(jobName, null);
    }

    @Override
    public IJobExecution startJob(String jobName, @Nullable Properties parameters) {
        Admission.Outcome outcome = Engine.current()
                .launcher()
                .admit(JobRequest.of(jobName).with(PartitionPlans.text(parameters)), Admission.Caller.OPERATOR);
        if (outcome instanceof Admission.Running running) {
            return view(running.run());
        }
        throw new JobStartException(((Admission.TurnedDown) outcome).message());
    }

    @Override
    public IJobExecution restartJob(long executionId) {
        return restartJob(executionId, null);
    }

    @Override
    public IJobExecution restartJob(long executionId, @Nullable Properties parameters) {
        Admission.Outcome outcome = Engine.current()
                .launcher()
                .admit(
                        JobRequest.restart(executionId).with(PartitionPlans.text(parameters)),
                        Admission.Caller.OPERATOR);
        if (outcome instanceof Admission.Running running) {
            return view(running.run());
        }
        String message = ((Admission.TurnedDown) outcome).message();
        throw outcome instanceof Admission.Complete
                ? new JobExecutionAlreadyCompleteException(message)
                : new JobRestartException(message);
    }

    /** The standard's interface has no place for a failure's cause, so its callers get that in the log. */
    private static IJobExecution view(JobRun run) {
        var _ = run.result()
                .thenAccept(ended -> ended.failures()
                        .forEach(failure -> System.getLogger(Kernel.class.getName())
                                .log(
                                        System.Logger.Level.WARNING,
                                        "Job '" + ended.jobName() + "', execution " + ended.executionId()
                                                + (failure.step() == null ? "" : ", step '" + failure.step() + "'")
                                                + ": " + failure.message())));
        return new JobExecutionView(run.admitted().execution(), run.admitted().storedParameters());
    }

    @Override
    public void stopJob(long executionId) {
        try {
            Engine.current().operations().stop(executionId);
        } catch (InvalidRequestException e) {
            throw new JobExecutionNotRunningException(e.getMessage(), e);
        }
    }

    @Override
    public IJobExecution getJobExecution(long executionId) {
        return new PersistenceService().jobOperatorGetJobExecution(executionId);
    }

    @Override
    public JobInstance getJobInstance(long executionId) {
        return new PersistenceService().getJobStatusFromExecution(executionId).getJobInstance();
    }

    /** Asked only about executions that the repository shows as live, in whichever process. */
    @Override
    public boolean isExecutionRunning(long executionId) {
        return true;
    }

    @Override
    public BatchSecurityHelper getBatchSecurityHelper() {
        return requireNonNullElse(
                BatchSPIManager.getInstance().getBatchSecurityHelper(), new NoOpBatchSecurityHelper());
    }

    /** Asked only about a split's flows, whose steps keep their own state; one is the answer that always suits. */
    @Override
    public int getJobInstanceCount(String flowJobName) {
        return 1;
    }

    @Override
    public BatchFlowInSplitWorkUnit buildNewFlowInSplitWorkUnit(FlowInSplitBuilderConfig config) {
        return FlowUnit.of(this, Scope.current().run(), config);
    }

    @Override
    public BatchFlowInSplitWorkUnit buildOnRestartFlowInSplitWorkUnit(FlowInSplitBuilderConfig config) {
        return buildNewFlowInSplitWorkUnit(config);
    }

    @Override
    public List<BatchPartitionWorkUnit> buildNewParallelPartitions(PartitionsBuilderConfig config) {
        return partitions(config, true);
    }

    @Override
    public List<BatchPartitionWorkUnit> buildOnRestartParallelPartitions(PartitionsBuilderConfig config) {
        return partitions(config, Scope.current().requireStep().row().plan() == null);
    }

    private List<BatchPartitionWorkUnit> partitions(PartitionsBuilderConfig config, boolean newPlan) {
        StepRun step = Scope.current().requireStep();
        int count = config.getJobModels().size();
        try {
            if (newPlan) {
                step.plan(PartitionPlans.write(
                        step.element(), count, step.run().secrets().conceal(config.getPartitionProperties())));
            }
            int planned = PartitionPlans.read(requireNonNull(step.row().plan())).getPartitions();
            if (planned != count) {
                throw new NightshiftException("The step began with " + planned + " partitions, and its plan now has "
                        + count + ". Restart it with " + planned + ".");
            }
            String pool = Placement.of(step.run()).stepPools().get(step.key().name());
            Dispatch workers = pool == null ? null : new Dispatch(step.run(), step, pool);
            if (workers != null) {
                step.lifetime().atEnd(workers::close);
            }
            return IntStream.range(0, count)
                    .filter(number -> step.run()
                            .earlier()
                            .attempt(new StepKey(step.key().name(), number))
                            .filter(StoredStep::isComplete)
                            .isEmpty())
                    .<BatchPartitionWorkUnit>mapToObj(number -> PartitionUnit.of(this, step, number, config, workers))
                    .toList();
        } catch (RuntimeException e) {
            step.blame().first(e);
            throw e;
        }
    }

    @Override
    public void startGeneratedJob(BatchWorkUnit work) {
        Strand strand = ((StrandWork) work).strand();
        strand.run().stopper().join(strand);
        try {
            strand.run()
                    .engine()
                    .platform()
                    .newThread(
                            Thread.currentThread().getName() + "-"
                                    + strand.standardContext()
                                            .getNavigator()
                                            .getRootModelElement()
                                            .getId()
                                            .replaceFirst("^:\\d+:", ""),
                            work)
                    .start();
        } catch (OutOfMemoryError noThread) {
            strand.run().stopper().leave(strand);
            throw noThread;
        }
    }

    @Override
    public void restartGeneratedJob(BatchWorkUnit work) {
        startGeneratedJob(work);
    }

    /** The work units here run without reporting back. */
    @Override
    public void jobExecutionDone(RuntimeJobExecution execution) {}
}
