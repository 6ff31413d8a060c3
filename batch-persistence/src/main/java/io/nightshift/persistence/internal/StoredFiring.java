package io.nightshift.persistence.internal;

import io.nightshift.operations.Firing;
import java.time.Instant;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A firing, with the latest execution of its instance.
 *
 * @param key tells it from the other firings of its schedule
 * @param variables what its parameters may be made from, besides its time
 * @param version rises with each change of state, so that a process cannot act on what is no longer so
 */
public record StoredFiring(
        Firing shown,
        String key,
        Map<String, String> variables,
        long version,
        @Nullable Instant startedAt,
        boolean live,
        @Nullable Interruption interruption) {
    /**
     * A firing to record.
     *
     * @param instanceId for one that takes over an instance which has already begun
     */
    public record New(
            String schedule,
            String key,
            String job,
            Instant dueAt,
            Map<String, String> variables,
            Firing.State state,
            @Nullable String note,
            @Nullable Instant deadline,
            @Nullable Long instanceId) {
        public static New waiting(
                String schedule,
                String key,
                String job,
                Instant dueAt,
                Map<String, String> variables,
                @Nullable Instant deadline) {
            return new New(schedule, key, job, dueAt, variables, Firing.State.WAITING, null, deadline, null);
        }

        public New skipped(String reason) {
            return new New(schedule, key, job, dueAt, variables, Firing.State.SKIPPED, reason, deadline, null);
        }
    }
}
