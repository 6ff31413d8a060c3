package io.nightshift.explore;

import org.jspecify.annotations.Nullable;

/**
 * An item that was skipped.
 *
 * @param position where it came from, such as {@code invoices.csv line 812} or {@code item 811}
 * @param header the lines that make {@code content} importable, such as a CSV header; null if none is needed
 * @param content the record as its source has it, without a line end, or else the item's {@code toString()}
 */
public record Reject(
        long id,
        long executionId,
        String step,
        Phase phase,
        String position,
        String cause,
        @Nullable String header,
        @Nullable String content) {
    /** Where the item failed. */
    public enum Phase {
        READ,
        PROCESS,
        WRITE
    }
}
