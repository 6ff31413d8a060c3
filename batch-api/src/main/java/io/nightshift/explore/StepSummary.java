package io.nightshift.explore;

import jakarta.batch.runtime.BatchStatus;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * One attempt to run a step, or one of its partitions.
 *
 * @param partition the partition's number, or null for the step itself
 * @param counts what this attempt committed; for a partitioned step, the sum over its partitions
 * @param earlier what the attempts that it resumes had committed
 * @param progress the share of the input that is done, from 0 to 1, or null if the reader does not know
 * @param notes named tallies that the step's artifacts want an operator to see
 */
public record StepSummary(
        long stepExecutionId,
        String name,
        @Nullable Integer partition,
        BatchStatus status,
        @Nullable String exitStatus,
        Instant startedAt,
        @Nullable Instant endedAt,
        Counts counts,
        Totals earlier,
        @Nullable Double progress,
        Map<String, Long> notes,
        List<StepSummary> partitions) {
    /** How the note begins with which a step names the job that it ran. */
    public static final String RAN_JOB = "ran job ";

    /** Items that were accounted for. */
    public record Totals(long read, long written, long skipped) {}

    public StepSummary {
        notes = Collections.unmodifiableMap(new TreeMap<>(notes));
        partitions = List.copyOf(partitions);
    }

    /** Whether it ran another job. Its counts are then that job's, whose execution holds the rejects. */
    public boolean ranJob() {
        return notes.keySet().stream().anyMatch(note -> note.startsWith(RAN_JOB));
    }

    /** How long it took, or has taken so far. */
    public Duration duration() {
        return Duration.between(startedAt, endedAt == null ? Instant.now() : endedAt);
    }
}
