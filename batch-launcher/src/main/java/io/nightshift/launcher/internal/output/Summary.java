package io.nightshift.launcher.internal.output;

import static io.nightshift.launcher.internal.output.Words.number;

import io.nightshift.explore.Counts;
import io.nightshift.explore.ExecutionSummary;
import io.nightshift.explore.Failure;
import io.nightshift.explore.StepSummary;
import io.nightshift.spi.Passwords;
import jakarta.batch.runtime.BatchStatus;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One execution, told to an operator. */
public final class Summary {
    private final ExecutionSummary execution;
    private final StringJoiner text = new StringJoiner("\n");

    private Summary(ExecutionSummary execution) {
        this.execution = execution;
    }

    /** With {@code inFull}, it also gives the start, the owner and each partition. */
    public static String of(ExecutionSummary execution, String database, boolean inFull, boolean stackTraces) {
        var summary = new Summary(execution);
        summary.heading(database, inFull);
        summary.steps(inFull);
        summary.remarks();
        execution.failures().forEach(failure -> summary.failure(failure, stackTraces));
        return summary.text.toString();
    }

    /** The status, with the exit status if that says more. */
    static String status(BatchStatus status, @Nullable String exitStatus) {
        return exitStatus == null || exitStatus.equals(status.name())
                ? status.name()
                : status + " (" + exitStatus + ")";
    }

    static String parameters(ExecutionSummary execution) {
        return execution.parameters().entrySet().stream()
                .map(entry -> entry.getKey() + "=" + Passwords.maskParameter(entry.getKey(), entry.getValue()))
                .collect(Collectors.joining(" "));
    }

    private void heading(String database, boolean inFull) {
        List<String> failed = execution.steps().stream()
                .filter(step -> step.status() == BatchStatus.FAILED)
                .map(StepSummary::name)
                .toList();
        line("Job " + execution.jobName() + ": " + status(execution.status(), execution.exitStatus())
                + (execution.endedAt() == null ? " for " : " after ") + Words.duration(execution.duration())
                + (failed.isEmpty() || execution.status() == BatchStatus.FAILED
                        ? ""
                        : ", with " + Words.count(failed.size(), "FAILED step") + ": " + String.join(", ", failed)));
        line("Execution:  " + execution.executionId() + " (instance " + execution.instanceId() + ")");
        line("Database:   " + database);
        if (!execution.parameters().isEmpty()) {
            line("Parameters: " + parameters(execution));
        }
        if (inFull) {
            line("Started:    " + Words.moment(execution.startedAt()) + " by " + execution.owner());
        }
    }

    private void steps(boolean withPartitions) {
        if (execution.steps().isEmpty()) {
            return;
        }
        var table = new Table("Step", "Status", ">Read", ">Written", ">Filtered", ">Skipped", ">Commits", ">Time");
        for (StepSummary step : execution.steps()) {
            row(table, step.name(), step);
            for (StepSummary partition : step.partitions()) {
                if (withPartitions || partition.status() == BatchStatus.FAILED) {
                    row(table, "  partition " + partition.partition(), partition);
                }
            }
        }
        text.add("").add(table.toString());
    }

    private static void row(Table table, String name, StepSummary step) {
        Counts counts = step.counts();
        table.add(
                name,
                status(step.status(), step.exitStatus()),
                number(counts.read()),
                number(counts.written()),
                number(counts.filtered()),
                number(counts.skipped()),
                number(counts.commits()),
                Words.duration(step.duration()));
    }

    private void remarks() {
        var remarks = new StringJoiner("\n", "\n", "").setEmptyValue("");
        for (StepSummary step : execution.steps()) {
            String prefix = "Step " + Safe.line(step.name()) + ": ";
            StepSummary.Totals earlier = step.earlier();
            Counts counts = step.counts();
            if (earlier.read() > 0 || earlier.written() > 0) {
                remarks.add(prefix + "earlier attempts had committed " + number(earlier.read()) + " read, "
                        + number(earlier.written()) + " written, " + number(earlier.skipped()) + " skipped; "
                        + number(earlier.written() + counts.written()) + " written in all.");
            }
            if (counts.retries() > 0) {
                remarks.add(prefix + "retried " + Words.count(counts.retries(), "time") + ".");
            }
            step.notes()
                    .forEach((note, tally) ->
                            remarks.add(prefix + Safe.line(note) + (tally == 0 ? "." : ": " + number(tally))));
        }
        if (remarks.length() > 0) {
            text.add(remarks.toString());
        }
    }

    private void failure(Failure failure, boolean stackTrace) {
        String where = failure.step() == null ? "The job" : "Step " + failure.step();
        text.add("");
        line(where + (failure.partition() == null ? "" : ", partition " + failure.partition() + ",") + " failed:");
        // Indented, so that a line end in the data cannot pass for a line of the summary.
        text.add(Safe.lines(failure.message()).indent(2).stripTrailing());
        if (stackTrace && failure.stackTrace() != null) {
            text.add(Safe.lines(failure.stackTrace()).indent(4).stripTrailing());
        }
    }

    private void line(String line) {
        text.add(Safe.line(line));
    }
}
