package io.nightshift.console.internal.pages;

import io.nightshift.explore.ExecutionSummary;
import io.nightshift.explore.StepSummary;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How a step is getting on.
 *
 * @param share from 0 to 1; null if its reader does not know
 * @param left null without a share, or before the first commit
 */
public record Pace(
        StepSummary step,
        @Nullable Double share,
        double itemsPerSecond,
        @Nullable Duration left) {
    /** The steps that are running. */
    public static List<Pace> of(ExecutionSummary execution) {
        return execution.steps().stream()
                .filter(step -> step.endedAt() == null)
                .map(Pace::of)
                .toList();
    }

    static Pace of(StepSummary step) {
        Double share = step.progress();
        double rate =
                step.counts().read() * 1000.0 / Math.max(1, step.duration().toMillis());
        if (!step.partitions().isEmpty()) {
            // The step ends with its slowest partition.
            return new Pace(
                    step,
                    share,
                    rate,
                    step.partitions().stream()
                            .filter(partition -> partition.endedAt() == null)
                            .flatMap(
                                    partition -> Stream.ofNullable(of(partition).left()))
                            .max(Comparator.naturalOrder())
                            .orElse(null));
        }
        if (share == null || share <= 0 || rate == 0) {
            return new Pace(step, share, rate, null);
        }
        // The share covers earlier attempts too, and the rate only this one.
        double itemsLeft = (step.earlier().read() + step.counts().read()) * (1 - share) / share;
        return new Pace(step, share, rate, Duration.ofSeconds((long) Math.ceil(itemsLeft / rate)));
    }

    public String text() {
        var parts = new StringJoiner(" \u00b7 ");
        if (share != null) {
            parts.add((int) (share * 100) + "%");
        }
        if (itemsPerSecond > 0) {
            parts.add(Page.number(step.earlier().read() + step.counts().read()) + " items");
            parts.add((itemsPerSecond < 10
                            ? String.format(Locale.ROOT, "%.1f", itemsPerSecond)
                            : Page.number(Math.round(itemsPerSecond)))
                    + "/s");
        }
        parts.add(
                left == null
                        ? "for " + Page.duration(step.duration())
                        : "about " + Page.duration(left).replace(".0 s", " s") + " left");
        return parts.toString();
    }
}
