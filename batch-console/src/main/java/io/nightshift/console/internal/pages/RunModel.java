package io.nightshift.console.internal.pages;

import io.nightshift.console.internal.Slice;
import io.nightshift.explore.ExecutionSummary;
import io.nightshift.explore.Reject;
import io.nightshift.explore.StepSummary;
import io.nightshift.operations.JobDescription;
import io.nightshift.operations.LogLine;
import jakarta.batch.runtime.BatchStatus;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * All that the page of one execution shows.
 *
 * @param attempts the executions of its instance, newest first
 * @param job null if it cannot be restarted from here
 * @param offered whether a restart may change it
 */
public record RunModel(
        ExecutionSummary execution,
        List<ExecutionSummary> attempts,
        @Nullable JobDescription job,
        boolean offered,
        Graph graph,
        Slice<Reject> rejects,
        Slice<LogLine> log) {
    public boolean isLive() {
        return execution.endedAt() == null;
    }

    /** Whether its instance waits for somebody to restart or abandon it. */
    public boolean isUnfinished() {
        return attempts.get(0).executionId() == execution.executionId()
                && (execution.status() == BatchStatus.FAILED || execution.status() == BatchStatus.STOPPED);
    }

    public Timeline timeline() {
        return new Timeline(execution.startedAt(), execution.startedAt().plus(execution.duration()));
    }

    /** A step's status for the graph: in this execution, or else as an earlier one completed it. */
    public String stateOf(String step) {
        return find(execution, step)
                .map(found -> Page.word(found.status()))
                .orElseGet(() -> attempts.stream()
                        .filter(attempt -> attempt.executionId() < execution.executionId())
                        .flatMap(attempt -> find(attempt, step).stream())
                        .findFirst()
                        .filter(earlier -> earlier.status() == BatchStatus.COMPLETED)
                        .map(earlier -> "earlier")
                        .orElse("pending"));
    }

    public String captionOf(Graph.Box box) {
        if (box.decision()) {
            return "decision";
        }
        return find(execution, box.id())
                .map(step -> Page.word(step.status()) + " \u00b7 " + Page.duration(step.duration()))
                .orElseGet(() ->
                        stateOf(box.id()).equals("earlier") ? "completed earlier" : isLive() ? "not yet" : "not run");
    }

    public static boolean isSlowest(StepSummary partition, StepSummary step) {
        return step.partitions().size() > 1
                && step.partitions().stream()
                                .max(Comparator.comparing(StepSummary::duration))
                                .orElseThrow()
                                .stepExecutionId()
                        == partition.stepExecutionId();
    }

    private static Optional<StepSummary> find(ExecutionSummary attempt, String step) {
        return attempt.steps().stream()
                .filter(candidate -> candidate.name().equals(step))
                .findFirst();
    }
}
