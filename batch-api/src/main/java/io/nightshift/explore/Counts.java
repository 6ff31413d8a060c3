package io.nightshift.explore;

/**
 * A step's counts. Items count once their chunk has committed, so in a chunk step {@code read = written + filtered +
 * skipped} always holds; {@code read} includes unreadable records.
 */
public record Counts(
        long read,
        long written,
        long filtered,
        long readSkips,
        long processSkips,
        long writeSkips,
        long commits,
        long rollbacks,
        long retries) {
    /** All items that were skipped. */
    public long skipped() {
        return readSkips + processSkips + writeSkips;
    }
}
