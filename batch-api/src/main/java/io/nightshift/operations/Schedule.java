package io.nightshift.operations;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A schedule or trigger of the settings.
 *
 * @param rule when it fires, for people to read
 * @param next null for a trigger, and for a schedule that has run out
 * @param problem why this process's last look at it failed, or null
 */
public record Schedule(
        String name,
        String job,
        String rule,
        @Nullable Instant next,
        @Nullable String problem) {}
