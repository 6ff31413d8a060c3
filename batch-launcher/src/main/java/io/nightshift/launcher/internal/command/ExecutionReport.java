package io.nightshift.launcher.internal.command;

import io.nightshift.explore.ExecutionSummary;
import io.nightshift.launcher.internal.output.Json;
import io.nightshift.launcher.internal.output.Safe;
import io.nightshift.launcher.internal.output.Summary;
import io.nightshift.launcher.internal.output.Words;
import jakarta.batch.runtime.BatchStatus;
import java.util.ArrayList;
import java.util.List;

/** Answers with one execution, and with what to do next. */
record ExecutionReport(Session session, ExecutionSummary execution) {
    /** The closing summary of a run. */
    void finished(String resumeCommand) {
        print(false, advice(resumeCommand));
        if (session.options.json) {
            // Whoever reads the log of a scripted run needs the cause as well.
            execution.failures().forEach(failure -> session.terminal.message(failure.message()));
        }
    }

    void inFull() {
        print(true, advice(session.command("restart", execution.executionId())));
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

    private List<String> advice(String resumeCommand) {
        var advice = new ArrayList<String>();
        long id = execution.executionId();
        // A completed job's total includes the steps that earlier executions finished. Otherwise the database may be
        // away.
        long skipped = execution.status() == BatchStatus.COMPLETED
                ? session.runtime().explorer().rejectCount(id)
                : execution.steps().stream()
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
            advice.add("What was committed stays. To resume: " + resumeCommand);
        }
        return advice;
    }
}
