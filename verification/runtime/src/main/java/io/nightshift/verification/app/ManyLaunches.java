package io.nightshift.verification.app;

import io.nightshift.launch.JobRequest;
import io.nightshift.launch.Launch;
import io.nightshift.launch.LaunchResult;
import io.nightshift.se.Nightshift;
import jakarta.batch.runtime.BatchStatus;
import java.util.List;
import java.util.stream.IntStream;

/** Launches many instances of the partitioned job at once, and exits with the number that did not complete. */
public final class ManyLaunches {
    private ManyLaunches() {}

    /** The arguments are a prefix for the instances' names, and their number. */
    public static void main(String[] args) {
        int failures = 0;
        try (Nightshift nightshift = Nightshift.current()) {
            List<Launch> launches = IntStream.range(0, Integer.parseInt(args[1]))
                    .parallel()
                    .mapToObj(i -> nightshift
                            .launcher()
                            .start(JobRequest.of("partitioned")
                                    .with("name", args[0] + i)
                                    .with("items", 20)))
                    .toList();
            for (Launch launch : launches) {
                LaunchResult result = launch.result().join();
                if (!(result instanceof LaunchResult.Finished finished
                        && finished.execution().status() == BatchStatus.COMPLETED)) {
                    System.err.println(result);
                    failures++;
                }
            }
        }
        System.exit(failures);
    }
}
