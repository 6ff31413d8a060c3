package io.nightshift.jobs.internal.output;

import io.nightshift.item.BadItemException;
import io.nightshift.jobs.internal.mapping.CsvLine;
import io.nightshift.jobs.internal.mapping.Header;
import io.nightshift.jobs.internal.mapping.Row;
import io.nightshift.spi.StepServices;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Optional;

/** The text of one file format. It keeps no state that a restart would need. */
public interface Format {
    /** The tally of rows that a reader would take for empty. */
    String NULL_ROWS = "rows of only NULL (import them with empty-rows=keep)";

    /** Appends what stands before the first row. */
    default void begin(StringBuilder out, Header columns) {}

    /**
     * Appends one row.
     *
     * @param values in the order of the columns
     * @param index the row's place in its file, from 0
     * @throws BadItemException if the format cannot hold a value
     */
    void row(StringBuilder out, Header columns, Row values, long index);

    /** Whether {@link #row} would give exactly this line's text. */
    default boolean spells(CsvLine line) {
        return false;
    }

    /** Appends what stands after the last of so many rows. */
    default void end(StringBuilder out, long rows) {}

    /** Whether all rows of a file must have the same columns. */
    default boolean hasFixedColumns() {
        return true;
    }

    /** Empty if the text is the file. */
    default Optional<Packing> packing() {
        return Optional.empty();
    }

    /** Called after each write, to add to the step's tallies. */
    default void report(StepServices step) {}

    /** Makes a file's bytes from its text; the same bytes each time. */
    @FunctionalInterface
    interface Packing {
        void pack(Content text, OutputStream file) throws IOException;
    }

    /** The encoded text of one file. */
    @FunctionalInterface
    interface Content {
        void copyTo(OutputStream out) throws IOException;
    }
}
