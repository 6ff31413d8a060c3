package io.nightshift.verification.process;

import static org.assertj.core.api.Assertions.assertThat;

import io.nightshift.launch.JobRequest;
import io.nightshift.launch.LaunchResult;
import io.nightshift.se.Nightshift;
import io.nightshift.testkit.Database;
import jakarta.batch.runtime.BatchStatus;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A JVM that runs job after job holds no more at the end than it did early on. */
class ManyJobsIT {
    private static final int JOBS = Site.CAMPAIGN ? 10_000 : 1_000;
    private static final int WARM_UP = 300;

    private record Held(long heap, int threads, long descriptors, long connections) {}

    @ParameterizedTest
    @EnumSource
    void heapThreadsAndConnectionsStayFlat(Database database) throws IOException {
        String url = database.newUrl();
        Site.createTarget(url);
        try (Nightshift nightshift =
                Nightshift.builder().ignoreAmbientSettings().database(url).start()) {
            run(nightshift, 0, WARM_UP);
            Held early = held(url);
            run(nightshift, WARM_UP, WARM_UP + JOBS);
            Held late = held(url);
            Files.writeString(
                    Path.of("target", "many-jobs-" + database + ".txt"),
                    JOBS + " jobs: " + early + " -> " + late + "\n");

            // Caches still settle by some hundred kilobytes; each retained execution would add several.
            assertThat(late.heap() - early.heap()).isLessThan(1_500_000);
            assertThat(late.threads()).isLessThanOrEqualTo(early.threads() + 3);
            assertThat(late.descriptors()).isLessThanOrEqualTo(early.descriptors() + 8);
            assertThat(late.connections()).isLessThanOrEqualTo(early.connections() + 3);
        }
    }

    private static void run(Nightshift nightshift, int from, int to) {
        List<String> jobs = List.of("chunk", "tasklet", "chunk", "split", "partitioned");
        for (int i = from; i < to; i++) {
            var result = (LaunchResult.Finished) nightshift
                    .launcher()
                    .run(JobRequest.of(jobs.get(i % jobs.size()))
                            .with("name", i)
                            .with("items", 1));
            assertThat(result.execution().status()).isEqualTo(BatchStatus.COMPLETED);
        }
    }

    private static Held held(String url) {
        System.gc();
        System.gc();
        long heap = ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
        long connections = url.startsWith("jdbc:sqlite:")
                ? 0
                : Long.parseLong(
                        Site.query(url, "select count(*) from pg_stat_activity where datname = current_database()")
                                .get(0));
        long descriptors = ((com.sun.management.UnixOperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean())
                .getOpenFileDescriptorCount();
        return new Held(heap, ManagementFactory.getThreadMXBean().getThreadCount(), descriptors, connections);
    }
}
