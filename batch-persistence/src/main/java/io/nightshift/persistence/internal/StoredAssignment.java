package io.nightshift.persistence.internal;

import jakarta.batch.runtime.BatchStatus;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A partition or a whole job that an execution's owner has put out to workers.
 *
 * @param attempt how often a worker has taken it
 * @param declinedBy the tokens of the workers that cannot run it
 * @param note why it was last declined or offered again
 * @param outcome null until it has ended
 */
public record StoredAssignment(
        long id,
        Terms terms,
        boolean offered,
        int attempt,
        List<String> declinedBy,
        @Nullable String note,
        boolean stop,
        @Nullable String abortReason,
        @Nullable Outcome outcome) {

    /**
     * What is to be done.
     *
     * @param partition null for the whole job
     * @param stepExecutionId the row of the partition's step
     * @param resumable whether a second worker may go on where the first left off
     */
    public record Terms(
            long executionId,
            @Nullable StepKey partition,
            long stepExecutionId,
            String pool,
            String properties,
            boolean resumable) {}

    /**
     * How it ended.
     *
     * @param crashed whether it failed only because a database went away
     */
    public record Outcome(
            BatchStatus status,
            @Nullable String exitStatus,
            @Nullable String restartOn,
            boolean crashed) {
        public static Outcome of(BatchStatus status) {
            return new Outcome(status, null, null, false);
        }
    }

    public Hold hold() {
        return new Hold(id, attempt);
    }
}
