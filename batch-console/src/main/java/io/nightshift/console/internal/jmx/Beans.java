package io.nightshift.console.internal.jmx;

import io.nightshift.NightshiftException;
import io.nightshift.console.ExecutionInfo;
import io.nightshift.console.internal.Executions;
import io.nightshift.explore.Counts;
import io.nightshift.explore.ExecutionSummary;
import io.nightshift.spi.Passwords;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What the beans share. */
final class Beans {
    private Beans() {}

    /** A client has none of this program's exception classes, so it gets the message alone. */
    static <T extends @Nullable Object> T call(Supplier<T> operation) {
        try {
            return operation.get();
        } catch (RuntimeException e) {
            throw new IllegalStateException(
                    e instanceof NightshiftException ? e.getMessage() : Passwords.mask(e.toString()));
        }
    }

    static void run(Runnable operation) {
        var _ = call(() -> {
            operation.run();
            return true;
        });
    }

    static ExecutionInfo info(ExecutionSummary execution) {
        return new ExecutionInfo(
                execution.executionId(),
                execution.jobName(),
                execution.status().name(),
                execution.exitStatus(),
                execution.startedAt().toString(),
                execution.duration().toMillis(),
                Executions.total(execution, Counts::read),
                Executions.total(execution, Counts::written),
                Executions.total(execution, Counts::filtered),
                Executions.total(execution, Counts::skipped),
                Executions.parameters(execution),
                Executions.cause(execution));
    }
}
