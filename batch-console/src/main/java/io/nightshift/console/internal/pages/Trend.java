package io.nightshift.console.internal.pages;

import io.nightshift.console.internal.Executions;
import io.nightshift.explore.ExecutionSummary;
import jakarta.batch.runtime.BatchStatus;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A job's durations as bars, oldest first.
 *
 * @param usual the median of those that completed; null if none did
 */
public record Trend(
        List<ExecutionSummary> executions,
        Duration longest,
        @Nullable Duration usual) {
    static final int BARS = 40;

    static Trend of(List<ExecutionSummary> newestFirst) {
        List<ExecutionSummary> worked = newestFirst.stream()
                .filter(execution -> !Executions.isNoop(execution))
                .sorted(Comparator.comparingLong(ExecutionSummary::executionId))
                .toList();
        List<Duration> completed = worked.stream()
                .filter(execution -> execution.status() == BatchStatus.COMPLETED)
                .map(ExecutionSummary::duration)
                .sorted()
                .toList();
        return new Trend(
                worked,
                worked.stream()
                        .map(ExecutionSummary::duration)
                        .max(Comparator.naturalOrder())
                        .orElse(Duration.ZERO),
                completed.isEmpty() ? null : completed.get(completed.size() / 2));
    }

    public String x(int index) {
        return Timeline.percent(100.0 * index / places());
    }

    public String width() {
        return Timeline.percent(76.0 / places());
    }

    private int places() {
        return Math.max(BARS / 3, executions.size());
    }

    public String y(Duration length) {
        return Timeline.percent(100 - share(length));
    }

    public String height(Duration length) {
        return Timeline.percent(share(length));
    }

    private double share(Duration length) {
        return Math.max(2, Math.min(100, 100.0 * length.toMillis() / Math.max(1, longest.toMillis())));
    }
}
