package io.nightshift.launcher.internal.output;

import io.nightshift.explore.ExecutionSummary;
import io.nightshift.explore.Reject;
import io.nightshift.operations.JobDescription;
import io.nightshift.parameter.ParameterSpec;
import io.nightshift.spi.Passwords;
import jakarta.batch.runtime.BatchStatus;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.stream.Collectors;

/** Jobs, executions and rejects as text. */
public final class Listings {
    private Listings() {}

    public static String jobs(List<JobDescription> jobs) {
        return jobs.stream()
                .map(job -> title(job) + (job.parameters().isEmpty() ? "" : "\n" + synopsis(job)))
                .collect(Collectors.joining("\n"));
    }

    public static String job(JobDescription job) {
        if (job.parameters().isEmpty()) {
            return title(job) + (job.problem() == null ? "\n\nIt declares no parameters, and so accepts any." : "");
        }
        var table = new Table("Parameter", "Type", "Default", "Identifies", "Meaning");
        for (ParameterSpec parameter : job.parameters()) {
            table.add(
                    parameter.name(),
                    parameter.choices().isEmpty() ? parameter.type().keyword() : String.join("|", parameter.choices()),
                    defaultOf(parameter).orElse(parameter.isRequired() ? "(required)" : ""),
                    parameter.isIdentifying() ? "yes" : "",
                    parameter.help());
        }
        return title(job) + "\n\n" + table;
    }

    public static String executions(List<ExecutionSummary> executions) {
        var table = new Table(">Id", ">Instance", "Job", "Status", "Started", ">Time", ">Written", "Parameters");
        for (ExecutionSummary execution : executions) {
            boolean hidesFailure = execution.status() == BatchStatus.COMPLETED
                    && execution.steps().stream().anyMatch(step -> step.status() == BatchStatus.FAILED);
            table.add(
                    Long.toString(execution.executionId()),
                    Long.toString(execution.instanceId()),
                    execution.jobName(),
                    Summary.status(execution.status(), execution.exitStatus())
                            + (hidesFailure ? ", a step FAILED" : ""),
                    Words.moment(execution.startedAt()),
                    Words.duration(execution.duration()),
                    Words.number(execution.steps().stream()
                            .mapToLong(step -> step.counts().written())
                            .sum()),
                    Summary.parameters(execution));
        }
        return table.toString();
    }

    public static String rejects(List<Reject> rejects) {
        var text = new StringJoiner("\n");
        for (Reject reject : rejects) {
            text.add(Safe.line("#" + reject.id() + " " + reject.position() + " (step " + reject.step() + ", "
                    + reject.phase().name().toLowerCase(Locale.ROOT) + ")"));
            text.add("    " + Safe.line(reject.cause()));
            if (reject.content() != null) {
                text.add("    > " + Safe.line(reject.content()));
            }
        }
        return text.toString();
    }

    static Optional<String> defaultOf(ParameterSpec parameter) {
        return parameter.defaultValue().map(value -> Passwords.maskParameter(parameter.name(), value));
    }

    private static String title(JobDescription job) {
        return Safe.line(job.name() + (job.description().isEmpty() ? "" : ": " + job.description()))
                + (job.problem() == null ? "" : "\n    Cannot be read: " + Safe.line(job.problem()));
    }

    /** The parameters as they are typed, optional ones in brackets, in lines that fit a terminal. */
    private static String synopsis(JobDescription job) {
        var text = new StringBuilder("   ");
        for (ParameterSpec parameter : job.parameters()) {
            String type = parameter.type().name();
            String word =
                    Safe.line(parameter.name() + "=" + defaultOf(parameter).orElse(type));
            if (text.length() - text.lastIndexOf("\n") + word.length() > 78) {
                text.append("\n   ");
            }
            text.append(' ').append(parameter.isRequired() ? word : "[" + word + "]");
        }
        return text.toString();
    }
}
