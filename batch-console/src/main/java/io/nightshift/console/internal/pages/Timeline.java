package io.nightshift.console.internal.pages;

import io.nightshift.explore.ExecutionSummary;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Places times between two ends, as percentages for SVG. */
public record Timeline(Instant from, Instant to) {
    private static final int MOST_TICKS = 8;
    private static final double THINNEST_BAR = 0.5;
    private static final List<Duration> SPACINGS = LongStream.of(
                    1, 2, 5, 10, 30, 60, 120, 300, 600, 1800, 3600, 7200, 10_800, 21_600, 43_200, 86_400)
            .mapToObj(Duration::ofSeconds)
            .toList();

    /** The time line that holds these executions, cut off at the limits. */
    static Timeline around(List<ExecutionSummary> executions, Instant earliest, Instant latest) {
        Instant first = executions.stream()
                .map(ExecutionSummary::startedAt)
                .min(Comparator.naturalOrder())
                .filter(earliest::isBefore)
                .orElse(earliest);
        Instant last = executions.stream()
                .map(execution -> execution.startedAt().plus(execution.duration()))
                .max(Comparator.naturalOrder())
                .filter(latest::isAfter)
                .orElse(latest);
        return new Timeline(first, last);
    }

    public String x(Instant time) {
        return percent(Math.min(100 - THINNEST_BAR, place(time)));
    }

    public String width(Instant start, Duration length) {
        return percent(Math.max(THINNEST_BAR, place(start.plus(length)) - place(start)));
    }

    /** Round times on the zone's clock. */
    public List<Instant> ticks(ZoneId zone) {
        Duration least = Duration.between(from, to).dividedBy(MOST_TICKS);
        long spacing = SPACINGS.stream()
                .filter(candidate -> candidate.compareTo(least) >= 0)
                .findFirst()
                .orElse(least)
                .toSeconds();
        long second = from.getEpochSecond();
        long first =
                second - Math.floorMod(second + zone.getRules().getOffset(from).getTotalSeconds(), spacing) + spacing;
        return Stream.iterate(Instant.ofEpochSecond(first), to::isAfter, tick -> tick.plusSeconds(spacing))
                .filter(tick -> place(tick) > 3 && place(tick) < 97)
                .toList();
    }

    public String tickPattern() {
        return Duration.between(from, to).toMinutes() < MOST_TICKS ? "HH:mm:ss" : "HH:mm";
    }

    private double place(Instant time) {
        return Math.max(
                0,
                Math.min(
                        100,
                        100.0
                                * Duration.between(from, time).toMillis()
                                / Math.max(1, Duration.between(from, to).toMillis())));
    }

    static String percent(double value) {
        return String.format(Locale.ROOT, "%.2f%%", value);
    }
}
