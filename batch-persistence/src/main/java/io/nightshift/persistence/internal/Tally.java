package io.nightshift.persistence.internal;

import io.nightshift.explore.Counts;
import java.io.Serializable;

/**
 * The counts of one attempt at a step.
 *
 * @param skipEvents skips as the skip limit counts them: a whole chunk skipped by a plain writer is one
 */
public record Tally(
        long read,
        long written,
        long filtered,
        long readSkips,
        long processSkips,
        long writeSkips,
        long skipEvents,
        long commits,
        long rollbacks,
        long retries)
        implements Serializable {
    public static final Tally ZERO = new Tally(0, 0, 0, 0, 0, 0, 0, 0, 0, 0);

    public Tally plus(Tally other) {
        return new Tally(
                read + other.read,
                written + other.written,
                filtered + other.filtered,
                readSkips + other.readSkips,
                processSkips + other.processSkips,
                writeSkips + other.writeSkips,
                skipEvents + other.skipEvents,
                commits + other.commits,
                rollbacks + other.rollbacks,
                retries + other.retries);
    }

    /** Replaces the two counts that no rollback takes back. */
    public Tally withSetbacks(long allRollbacks, long allRetries) {
        return new Tally(
                read,
                written,
                filtered,
                readSkips,
                processSkips,
                writeSkips,
                skipEvents,
                commits,
                allRollbacks,
                allRetries);
    }

    public Counts counts() {
        return new Counts(read, written, filtered, readSkips, processSkips, writeSkips, commits, rollbacks, retries);
    }
}
