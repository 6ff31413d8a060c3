package io.nightshift.launcher.internal.output;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.nightshift.explore.Counts;
import io.nightshift.explore.StepSummary;
import jakarta.batch.runtime.BatchStatus;
import java.io.ByteArrayOutputStream;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ProgressTest {
    private final ByteArrayOutputStream screen = new ByteArrayOutputStream();

    @Test
    void theBarTakesRateAndTimeLeftFromThisAttemptAlone() {
        var progress = new Progress(new Terminal(screen, screen, true));

        progress.show(step(1000, 0.50), Duration.ofSeconds(1));
        progress.show(step(26_000, 0.75), Duration.ofSeconds(11));

        assertThat(screen.toString(UTF_8))
                .contains("load: [###############-----] 75%, 75,000 read, 2,500/s, 10.0 s left");
    }

    @Test
    void theBarGivesWayToALogLine() {
        var terminal = new Terminal(screen, screen, true);
        new Progress(terminal).show(step(1000, 0.5), Duration.ofSeconds(1));

        terminal.message("WARNING: late");

        assertThat(screen.toString(UTF_8)).endsWith("\r\033[KWARNING: late\n");
    }

    @Test
    void aLogFileGetsFewPlainLines() {
        var progress = new Progress(new Terminal(screen, screen, false));

        for (int second = 1; second <= 200; second++) {
            progress.show(step(second * 100L, null), Duration.ofSeconds(second));
        }

        assertThat(screen.toString(UTF_8).lines())
                .hasSize(7)
                .startsWith("load: 49,500 read, 100/s")
                .noneMatch(line -> line.contains("\033"));
    }

    private static List<StepSummary> step(long read, Double share) {
        return List.of(new StepSummary(
                1,
                "load",
                null,
                BatchStatus.STARTED,
                null,
                Instant.now(),
                null,
                new Counts(read, read, 0, 0, 0, 0, 1, 0, 0),
                new StepSummary.Totals(49_000, 49_000, 0),
                share,
                Map.of(),
                List.of()));
    }
}
