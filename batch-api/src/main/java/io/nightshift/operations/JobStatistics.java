package io.nightshift.operations;

import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * How a job stands, across all processes.
 *
 * @param running its live executions
 * @param failed its instances that failed, and that nobody has yet restarted or abandoned
 * @param lastSuccess when it last completed; a purge does not forget it
 * @param lastDuration how long that took
 */
public record JobStatistics(
        String job,
        long running,
        long failed,
        @Nullable Instant lastSuccess,
        @Nullable Duration lastDuration) {}
