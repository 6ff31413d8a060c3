package io.nightshift.launcher.internal.output;

import static io.nightshift.launcher.internal.output.Words.number;

import io.nightshift.explore.StepSummary;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Shows the running steps: as a bar on a terminal, and elsewhere as lines that grow rarer as the job goes on. */
public final class Progress implements AutoCloseable {
    /** How often {@link #show} should be called. */
    public static final Duration INTERVAL = Duration.ofMillis(200);

    private static final int BAR_WIDTH = 20;
    private static final Duration FIRST_LINE = Duration.ofSeconds(5);
    private static final Duration LONGEST_SILENCE = Duration.ofMinutes(1);

    /** A step's state when it was first seen with work done. Rates count from there, so a resume does not skew them. */
    private record Sighting(Duration at, long read, double share) {}

    private final Terminal terminal;
    private final Map<Long, Sighting> firstSeen = new HashMap<>();
    private Duration nextLine = FIRST_LINE;

    public Progress(Terminal terminal) {
        this.terminal = terminal;
    }

    /** Reports the steps as they stand at {@code elapsed} since the launch. */
    public void show(List<StepSummary> steps, Duration elapsed) {
        List<String> lines = steps.stream()
                .filter(step -> step.endedAt() == null)
                .map(step -> describe(step, elapsed))
                .toList();
        if (terminal.isInteractive()) {
            terminal.status(String.join(" | ", lines));
        } else if (!lines.isEmpty() && elapsed.compareTo(nextLine) >= 0) {
            terminal.message(lines.stream().map(Safe::line).collect(Collectors.joining("\n")));
            nextLine = elapsed.plus(elapsed.compareTo(LONGEST_SILENCE) < 0 ? elapsed : LONGEST_SILENCE);
        }
    }

    @Override
    public void close() {
        terminal.eraseStatus();
    }

    private String describe(StepSummary step, Duration elapsed) {
        var line = new StringBuilder(step.name()).append(':');
        long read = step.counts().read();
        if (read == 0) {
            return line.append(" running for ")
                    .append(Words.duration(step.duration()))
                    .toString();
        }
        Double progress = step.progress();
        double share = progress == null ? 0 : Math.max(0, Math.min(1, progress));
        if (progress != null) {
            line.append(terminal.isInteractive() ? bar(share) : " ")
                    .append((int) (share * 100))
                    .append("%,");
        }
        line.append(' ').append(number(step.earlier().read() + read)).append(" read");
        long skipped = step.earlier().skipped() + step.counts().skipped();
        if (skipped > 0) {
            line.append(", ").append(number(skipped)).append(" skipped");
        }
        Sighting first = firstSeen.computeIfAbsent(step.stepExecutionId(), id -> new Sighting(elapsed, read, share));
        long millis = elapsed.minus(first.at()).toMillis();
        if (millis > 0 && read > first.read()) {
            line.append(", ").append(rate((read - first.read()) * 1000.0 / millis));
        }
        if (millis > 0 && share > first.share()) {
            var left = Duration.ofMillis(Math.round(millis * (1 - share) / (share - first.share())));
            line.append(", ").append(Words.duration(left)).append(" left");
        }
        return line.toString();
    }

    private static String rate(double perSecond) {
        return perSecond < 1 ? number(Math.round(perSecond * 3600)) + "/h" : number(Math.round(perSecond)) + "/s";
    }

    private static String bar(double share) {
        int done = (int) (share * BAR_WIDTH);
        return " [" + "#".repeat(done) + "-".repeat(BAR_WIDTH - done) + "] ";
    }
}
