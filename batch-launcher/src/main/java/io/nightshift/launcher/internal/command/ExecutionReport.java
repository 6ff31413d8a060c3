package io.nightshift.launcher.internal.command;

import io.nightshift.explore.ExecutionSummary;
import io.nightshift.launcher.internal.output.Json;
import io.nightshift.launcher.internal.output.Safe;
import io.nightshift.launcher.internal.output.Summary;
import io.nightshift.launcher.internal.output.Words;
import io.nightshift.parameter.ParameterSpec;
import jakarta.batch.runtime.BatchStatus;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Pattern;

/** Answers with one execution, and with what to do next. */
record ExecutionReport(Session session, ExecutionSummary execution) {
    private static final Pattern REQUEST = Pattern.compile("\\. (?:Give|Say)\\b[^.=]*? ([a-z-]+)=");

    /** The closing summary of a run. */
    void finished(Function<List<String>, String> resumeCommand) {
        print(false, advice(resumeCommand));
        if (session.options.json) {
            // Whoever reads the log of a scripted run needs the cause as well.
            execution.failures().forEach(failure -> session.terminal.message(failure.message()));
        }
    }

    void inFull() {
        print(true, advice(more -> session.restartCommand(execution.executionId(), more)));
    }

    /** The summary, closed by a message of the caller's instead of advice. */
    void withMessage(String message) {
        print(false, List.of(Safe.lines(message)));
    }

    private void print(boolean inFull, List<String> advice) {
        boolean verbose = session.options.verbose;
        String message = String.join("\n", advice);
        session.answer(
                () -> Json.of(execution, verbose)
                        .with("database", session.database())
                        .with("message", message.isEmpty() ? null : message),
                () -> Summary.of(execution, session.database(), inFull, verbose) + "\n\n" + message);
    }

    private List<String> advice(Function<List<String>, String> resumeCommand) {
        var advice = new ArrayList<String>();
        long id = execution.executionId();
        // A completed job's total includes the steps that earlier executions finished. Otherwise the database may be
        // away.
        long skipped = execution.status() == BatchStatus.COMPLETED
                ? session.explorer().rejectCount(id)
                : execution.steps().stream()
                        .filter(step -> !step.ranJob())
                        .mapToLong(
                                step -> step.earlier().skipped() + step.counts().skipped())
                        .sum();
        if (skipped > 0) {
            advice.add(Words.count(skipped, "item") + " skipped. To list or export: " + session.command("rejects", id));
        }
        if (!session.options.verbose && execution.failures().stream().anyMatch(f -> f.stackTrace() != null)) {
            advice.add("For the stack trace: " + session.command("show", id, "--verbose"));
        }
        if (execution.status() == BatchStatus.FAILED || execution.status() == BatchStatus.STOPPED) {
            advice.add("What was committed stays. To resume: " + resumeCommand.apply(askedFor()));
        }
        return advice;
    }

    /** The job's parameters that a failure tells the user to give, as words of a command. */
    private List<String> askedFor() {
        List<String> asked = execution.failures().stream()
                .flatMap(failure -> REQUEST.matcher(failure.message()).results())
                .map(request -> request.group(1))
                .toList();
        if (asked.isEmpty()) {
            return List.of();
        }
        return session.runtime().operations().jobs().stream()
                .filter(job -> job.name().equals(execution.jobName()))
                .flatMap(job -> job.parameters().stream())
                .map(ParameterSpec::name)
                .filter(asked::contains)
                .map(name -> name + "=VALUE")
                .toList();
    }
}
