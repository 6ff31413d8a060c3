package io.nightshift.console.internal;

import io.nightshift.explore.Counts;
import io.nightshift.explore.ExecutionQuery;
import io.nightshift.explore.ExecutionSummary;
import io.nightshift.explore.Failure;
import io.nightshift.explore.JobExplorer;
import io.nightshift.explore.StepSummary;
import io.nightshift.spi.Passwords;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** Reads execution summaries in the ways that several faces need. */
public final class Executions {
    private Executions() {}

    /** The parameters as they may be shown: also without passwords that the job did not declare secret. */
    public static Map<String, String> parameters(ExecutionSummary execution) {
        var shown = new LinkedHashMap<>(execution.parameters());
        shown.replaceAll(Passwords::maskParameter);
        return shown;
    }

    public static long total(ExecutionSummary execution, ToLongFunction<Counts> count) {
        return execution.steps().stream()
                .map(StepSummary::counts)
                .mapToLong(count)
                .sum();
    }

    public static @Nullable String cause(ExecutionSummary execution) {
        return execution.failures().stream().findFirst().map(Failure::message).orElse(null);
    }

    public static boolean isNoop(ExecutionSummary execution) {
        return ExecutionSummary.NOOP.equals(execution.exitStatus());
    }

    public static Optional<ExecutionSummary> latest(JobExplorer explorer, String job) {
        return explorer.executions(ExecutionQuery.latest(1).ofJob(job)).stream().findFirst();
    }

    public static List<ExecutionSummary> running(JobExplorer explorer) {
        return explorer.executions(ExecutionQuery.latest(1000).where(new ExecutionQuery.Running()));
    }
}
