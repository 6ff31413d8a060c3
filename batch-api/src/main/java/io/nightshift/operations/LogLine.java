package io.nightshift.operations;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A record that a job logged.
 *
 * @param step null outside the job's steps
 */
public record LogLine(
        long id, Instant time, String level, @Nullable String step, String message) {}
