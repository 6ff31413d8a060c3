package io.nightshift.jobs.internal.input;

import io.nightshift.NightshiftException;
import io.nightshift.jobs.internal.mapping.Header;
import io.nightshift.spi.InputFingerprint;
import java.io.Closeable;
import java.io.IOException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The records of one file in one format. */
public interface Records extends Closeable {
    /** The tally of records that hold nothing. */
    String EMPTY_ROWS = "empty rows passed over";

    /** The tally of rows that say the header again. */
    String REPEATED_HEADERS = "repeated headers passed over";

    /** The tally of rows above the first record. */
    String TITLE_ROWS = "title rows passed over";

    /** The next record, or null at the end. Throws if the file cannot be read on. */
    @Nullable
    Entry next() throws IOException;

    /** Moves to a position, or to the end if that comes first. Called at most once, before {@link #next}. */
    default Mark skipTo(long position) throws IOException {
        Mark mark = Mark.START;
        while (mark.position() < position) {
            Entry entry = next();
            if (entry == null) {
                break;
            }
            mark = entry.end();
        }
        return mark;
    }

    /** The columns, if the file says them up front. */
    default Optional<Header> header() {
        return Optional.empty();
    }

    /** What was inferred about the file. A resumed run opens it with this, and must get it back. */
    default String layout() {
        return "";
    }

    /** How many rows with text stand above the header. */
    default int titleRows() {
        return 0;
    }

    /** The fault to report if the header was found, and may be a title. */
    default Optional<NightshiftException> headerDoubt() {
        return Optional.empty();
    }

    /** Names the records up to a position, where reading stands. */
    default String describe(long position) {
        return "records 1 to " + position;
    }

    /** Called after the last record. */
    InputFingerprint fingerprint() throws IOException;

    /** Opens files of one format. */
    @FunctionalInterface
    interface Opener {
        /**
         * Opens one at its first record.
         *
         * @param layout what an earlier run inferred, or null
         */
        Records open(Input input, @Nullable String layout) throws IOException;
    }
}
