package io.nightshift.console;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An execution in the types that every JMX client has. The counts are the sums over its steps.
 *
 * @param failure the first one's message, or null
 */
public record ExecutionInfo(
        long executionId,
        String job,
        String status,
        @Nullable String exitStatus,
        String startedAt,
        long millis,
        long read,
        long written,
        long filtered,
        long skipped,
        Map<String, String> parameters,
        @Nullable String failure) {}
