package io.nightshift.jobs.internal.mapping;

import org.jspecify.annotations.Nullable;

/** A value does not fit its target. The message is what was expected, such as {@code a whole number}. */
public final class Unfit extends RuntimeException {
    public Unfit(String expected) {
        super(expected, null, false, false);
    }

    public String describe(String column, @Nullable Object value) {
        return "column '" + column + "': expected " + getMessage() + ", found " + Values.quoted(value);
    }
}
