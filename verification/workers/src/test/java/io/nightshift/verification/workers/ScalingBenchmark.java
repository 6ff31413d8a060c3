package io.nightshift.verification.workers;

import static org.assertj.core.api.Assertions.assertThat;

import io.nightshift.explore.ExecutionSummary;
import io.nightshift.launch.JobRequest;
import io.nightshift.se.Nightshift;
import io.nightshift.testkit.PostgresCluster;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Measures how workers scale, and how many chunks a second the repository commits. It prints figures and checks each
 * run's rows, but asserts no time. Only the profile {@code scaling} runs it.
 */
class ScalingBenchmark {
    private static final int ROUNDS = Integer.getInteger("rounds", 3);
    private static final int PARTITIONS = 16;
    private static final int ITEMS = 100;
    private static final int WAIT_MILLIS = 10;
    private static final int COMMITS = 8_000;
    private static final int MANY_PARTITIONS = 1_000;

    @TempDir
    Path directory;

    private int runs;

    @Test
    void measure() throws Exception {
        try (var cluster = PostgresCluster.createDurable();
                var broker = new TestBroker(directory)) {
            try (var site = new Site(cluster.newDatabase(), broker, directory).quiet();
                    Nightshift manager = site.manager("job.plain.step.load.workers", "true")) {
                site.workers(1, 1);
                double one = median(site, manager, PARTITIONS, ITEMS, 10, WAIT_MILLIS);
                site.workers(3, 1);
                double four = median(site, manager, PARTITIONS, ITEMS, 10, WAIT_MILLIS);
                print(
                        "%d partitions of %d items, %d ms of waiting each, in chunks of 10",
                        PARTITIONS, ITEMS, WAIT_MILLIS);
                print("  1 worker  %6.2f s%n  4 workers %6.2f s  %.2fx", one, four, one / four);
            }
            try (var site = new Site(cluster.newDatabase(), broker, directory).quiet();
                    Nightshift manager = site.manager("job.plain.step.load.workers", "true")) {
                site.workers(2, 8);
                print("%d chunks of one row, without waiting, on 2 workers", COMMITS);
                for (int partitions : new int[] {1, 2, 4, 8, 16}) {
                    double seconds = median(site, manager, partitions, COMMITS / partitions, 1, 0);
                    print("  %2d partitions %6.0f commits/s", partitions, COMMITS / seconds);
                }
                print(
                        "%d partitions of one row: %.2f s",
                        MANY_PARTITIONS, median(site, manager, MANY_PARTITIONS, 1, 1, 0));
            }
        }
    }

    /** Seconds from the launch to the result. One run before them warms the workers up. */
    private double median(Site site, Nightshift manager, int partitions, int items, int chunk, int wait)
            throws Exception {
        var seconds = new double[ROUNDS + 1];
        for (int round = 0; round <= ROUNDS; round++) {
            String name = "run-" + ++runs;
            JobRequest request = JobRequest.of("plain")
                    .with("name", name)
                    .with("streams", partitions)
                    .with("items", items)
                    .with("chunk", chunk);
            long start = System.nanoTime();
            ExecutionSummary run = Site.end(manager.launcher().start(wait > 0 ? request.with("wait", wait) : request));
            seconds[round] = (System.nanoTime() - start) / 1e9;
            assertThat(run.failures()).isEmpty();
            site.assertExact(name, partitions, items);
        }
        Arrays.sort(seconds, 1, ROUNDS + 1);
        return seconds[1 + ROUNDS / 2];
    }

    @SuppressWarnings("AnnotateFormatMethod")
    private static void print(String format, Object... values) {
        System.out.println(String.format(Locale.ROOT, format, values));
    }
}
