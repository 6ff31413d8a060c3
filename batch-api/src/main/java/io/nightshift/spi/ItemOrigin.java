package io.nightshift.spi;

import org.jspecify.annotations.Nullable;

/** Where an item came from. Asked only when the item fails, so it can build its answers late. */
public interface ItemOrigin {
    /** Such as {@code invoices.csv line 812}. */
    String position();

    /** The record as its source has it, without a line end; null if it has no such form. */
    default @Nullable String content() {
        return null;
    }

    /** The line that must stand above {@link #content} for it to be imported again; null if none. */
    default @Nullable String header() {
        return null;
    }
}
