package io.nightshift.runtime.internal.artifact;

import io.nightshift.NightshiftException;
import io.nightshift.explore.ExecutionSummary;
import io.nightshift.explore.StepSummary;
import io.nightshift.launch.JobRequest;
import io.nightshift.launch.Launch;
import io.nightshift.launch.LaunchResult;
import io.nightshift.persistence.internal.Carried;
import io.nightshift.persistence.internal.StoredExecution;
import io.nightshift.persistence.internal.StoredInstance;
import io.nightshift.persistence.internal.Tally;
import io.nightshift.runtime.internal.execution.Scope;
import io.nightshift.runtime.internal.execution.StepRun;
import io.nightshift.spi.JobProperties;
import jakarta.batch.api.Batchlet;
import jakarta.batch.runtime.BatchStatus;
import java.util.LinkedHashMap;
import org.jspecify.annotations.Nullable;

/** Runs another job as a step. A restart of the step resumes that job, and a stop stops it. */
final class JobStep implements Batchlet {
    private volatile @Nullable Launch launch;

    @Override
    public @Nullable String process() {
        Scope scope = Scope.current();
        StepRun step = scope.requireStep();
        var parameters = new LinkedHashMap<>(scope.properties());
        parameters.values().removeIf(String::isEmpty);
        String job = parameters.remove("job");
        if (job == null) {
            throw new NightshiftException("The batchlet " + JobProperties.JOB_STEP + " needs the property 'job'.");
        }
        Launch started =
                step.run().engine().launcher().startAsStep(JobRequest.of(job).with(parameters), step);
        launch = started;
        if (step.run().stopper().isStopping()) {
            started.stop();
        }
        LaunchResult result = started.result().join();
        if (result instanceof LaunchResult.AlreadyRunning running) {
            throw new NightshiftException(running.message());
        }
        if (result instanceof LaunchResult.Refused refused) {
            throw new NightshiftException(refused.message());
        }
        if (result instanceof LaunchResult.Finished finished) {
            report(finished.execution(), step);
            return exitStatus(finished.execution(), step);
        }
        return earlierExitStatus((LaunchResult.AlreadyComplete) result, step);
    }

    /** Gives the step the job's items, with those of any attempt that died before it could do so. */
    private static void report(ExecutionSummary last, StepRun step) {
        Carried reported = step.row().earlier();
        Tally all = Tally.ZERO;
        Tally unreported = Tally.ZERO;
        for (StoredExecution attempt : step.run().repository().executions().ofInstance(last.instanceId())) {
            Tally items = items(
                    attempt.id() == last.executionId()
                            ? last
                            : step.run()
                                    .engine()
                                    .explorer()
                                    .execution(attempt.id())
                                    .orElseThrow());
            all = all.plus(items);
            if (all.read() > reported.read() || all.written() > reported.written()) {
                unreported = unreported.plus(items);
            }
        }
        step.include(
                unreported,
                StepSummary.RAN_JOB + "'" + last.jobName() + "' as execution " + last.executionId()
                        + (all.counts().skipped() > 0 ? ", which has the rejects" : ""));
    }

    private static Tally items(ExecutionSummary execution) {
        return execution.steps().stream()
                .map(StepSummary::counts)
                .map(counts -> new Tally(
                        counts.read(),
                        counts.written(),
                        counts.filtered(),
                        counts.readSkips(),
                        counts.processSkips(),
                        counts.writeSkips(),
                        0,
                        0,
                        0,
                        0))
                .reduce(Tally.ZERO, Tally::plus);
    }

    private static @Nullable String exitStatus(ExecutionSummary execution, StepRun step) {
        if (execution.status() == BatchStatus.COMPLETED) {
            return execution.exitStatus();
        }
        if (execution.status() == BatchStatus.STOPPED && step.run().stopper().isStopping()) {
            return null;
        }
        throw new NightshiftException("Job '" + execution.jobName() + "' (execution " + execution.executionId()
                + ") ended " + execution.status() + "."
                + execution.failures().stream()
                        .findFirst()
                        .map(failure -> " " + failure.message())
                        .orElse(""));
    }

    /** The transitions must go as they would have gone when the job completed. */
    private static @Nullable String earlierExitStatus(LaunchResult.AlreadyComplete complete, StepRun step) {
        StoredInstance.Purged purged = step.run()
                .repository()
                .instances()
                .find(complete.execution().instanceId())
                .orElseThrow()
                .purged();
        if (purged != null) {
            return purged.exitStatus();
        }
        return step
                .run()
                .repository()
                .executions()
                .ofInstance(complete.execution().instanceId())
                .stream()
                .filter(execution -> execution.status() == BatchStatus.COMPLETED)
                .findFirst()
                .orElseThrow()
                .exitStatus();
    }

    @Override
    public void stop() {
        Launch started = launch;
        if (started != null) {
            started.stop();
        }
    }
}
