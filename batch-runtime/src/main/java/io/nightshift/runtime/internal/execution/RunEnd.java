package io.nightshift.runtime.internal.execution;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.nightshift.explore.ExecutionSummary;
import io.nightshift.explore.Failure;
import io.nightshift.persistence.internal.ExecutionStore;
import io.nightshift.persistence.internal.Interruption;
import io.nightshift.persistence.internal.StoredExecution;
import io.nightshift.runtime.internal.Faults;
import jakarta.batch.runtime.BatchStatus;
import java.time.Instant;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Records the end of an execution. */
public final class RunEnd {
    private RunEnd() {}

    /** If the database stays away, recovery records a failure later. */
    public static ExecutionSummary record(
            JobRun run, BatchStatus reached, @Nullable String exitStatus, @Nullable String restartOn) {
        JobRun.Admitted admitted = run.admitted();
        RunFailures failures = run.failures();
        String abortReason = run.stopper().abortReason();
        BatchStatus status = abortReason != null && reached == BatchStatus.STOPPED ? BatchStatus.FAILED : reached;
        String exit = exitStatus == null || exitStatus.equals(reached.name())
                ? status.name()
                : run.secrets().mask(exitStatus);
        if (status == BatchStatus.FAILED && !failures.any()) {
            failures.add(new Failure(
                    null,
                    null,
                    requireNonNullElse(
                            abortReason, "A <fail> transition ended the job with the exit status " + exit + "."),
                    null));
        }
        run.log().flush();
        var ending =
                new ExecutionStore.Ending(status, exit, restartOn, failures.unstored(), interruptionOf(run, status));
        StoredExecution row = admitted.execution();
        try {
            row = run.patiently(() -> run.repository()
                    .executions()
                    .finish(
                            run.executionId(),
                            ending,
                            !Objects.equals(restartOn, admitted.instance().restartOn())));
            // A takeover, or a commit whose answer was lost, may have left the repository knowing more.
            if (row.status() != status || status == BatchStatus.FAILED) {
                return run.repository().history().execution(run.executionId()).orElseThrow();
            }
            exit = requireNonNull(row.exitStatus());
        } catch (RuntimeException e) {
            failures.add(new Failure(
                    null,
                    null,
                    "The end of the execution could not be recorded. " + Faults.describe(e)
                            + " All that it committed is kept.",
                    Faults.stackTrace(e)));
            status = BatchStatus.FAILED;
            exit = status.name();
        }
        run.steps().failOpen();
        return new ExecutionSummary(
                row.id(),
                row.instanceId(),
                row.jobName(),
                status,
                exit,
                requireNonNullElse(row.startedAt(), row.createdAt()),
                requireNonNullElse(row.endedAt(), Instant.now()),
                row.owner(),
                admitted.storedParameters(),
                run.steps().progress(),
                failures.all().toList());
    }

    private static @Nullable Interruption interruptionOf(JobRun run, BatchStatus status) {
        if (status == BatchStatus.FAILED && run.failures().hasLostConnection()) {
            return Interruption.CRASH;
        }
        return status == BatchStatus.STOPPED ? run.stopper().interruption() : null;
    }
}
