package io.nightshift.operations;

import jakarta.batch.runtime.BatchStatus;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * One occasion on which a schedule or trigger asked for its job.
 *
 * @param executionId the latest execution of its instance; null before the start and after a purge
 * @param status that execution's
 * @param resumes how often it was resumed after a crash
 * @param late whether it missed its deadline
 * @param note why it waits, or was skipped, refused or given up
 */
public record Firing(
        long id,
        String schedule,
        String job,
        Instant dueAt,
        State state,
        @Nullable Long executionId,
        @Nullable BatchStatus status,
        int resumes,
        boolean late,
        @Nullable String note) {
    /** Where a firing is. */
    public enum State {
        WAITING,
        /** Running, or to be resumed. */
        STARTED,
        /** Its execution has ended, and only a person will restart it. */
        ENDED,
        SKIPPED,
        /** The launch was refused, as for a bad parameter. */
        REFUSED
    }

    /** Whether the scheduler has more to do for it. */
    public boolean isOpen() {
        return state == State.WAITING || state == State.STARTED;
    }
}
