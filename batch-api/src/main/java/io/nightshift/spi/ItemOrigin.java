package io.nightshift.spi;

import org.jspecify.annotations.Nullable;

/** Where an item came from. Its texts are asked for only when the item fails, so it can build its answers late. */
public interface ItemOrigin {
    /** How a line begins that tells a reader of exported rejects how their source wrote numbers and dates. */
    String NOTE = "# nightshift rejects";

    /** Such as {@code invoices.csv line 812}. */
    String position();

    /** The record as its source has it, without a line end; null if it has no such form. */
    default @Nullable String content() {
        return null;
    }

    /** Roughly how many characters the item holds, or 0. Asked of every item: a chunk of large ones ends early. */
    default long size() {
        return 0;
    }

    /** What must stand above {@link #content} for it to be imported again: a {@link #NOTE} line, a header, both or null. */
    default @Nullable String header() {
        return null;
    }
}
