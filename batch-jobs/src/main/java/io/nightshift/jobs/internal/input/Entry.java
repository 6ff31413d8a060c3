package io.nightshift.jobs.internal.input;

import io.nightshift.jobs.internal.mapping.Header;
import io.nightshift.jobs.internal.mapping.Notation;
import io.nightshift.jobs.internal.mapping.Row;
import io.nightshift.spi.ItemOrigin;
import org.jspecify.annotations.Nullable;

/** One record of a file, with the position just after it. It holds a row, or a problem, or is to be passed over. */
public final class Entry implements ItemOrigin {
    /**
     * What the entries of one file share.
     *
     * @param unit the file's name and what it counts, such as {@code members.csv line}
     * @param header the line under which an entry's content can be imported again
     * @param typedNumbers whether the source has numbers that are no text, and the content does not show which
     */
    public record Place(String unit, @Nullable String header, Notation notation, boolean typedNumbers) {}

    // What a value takes beside its text, in characters.
    private static final long CELL_SIZE = 8;

    private final Place place;
    private final long number;
    private final String content;
    private final Mark end;
    private @Nullable Row row;
    private @Nullable String problem;
    private @Nullable String note;

    public Entry(Place place, long number, String content, Mark end) {
        this.place = place;
        this.number = number;
        this.content = content;
        this.end = end;
    }

    public Entry holding(Header header, @Nullable Object[] values) {
        row = new Row(header, values, this);
        return this;
    }

    public Entry bad(String what) {
        problem = what;
        return this;
    }

    /** Marks it as no item, to be tallied under this name in the step's summary. */
    public Entry passedOver(String tally) {
        note = tally;
        return this;
    }

    public @Nullable Row row() {
        return row;
    }

    public @Nullable String problem() {
        return problem;
    }

    public @Nullable String note() {
        return note;
    }

    public long number() {
        return number;
    }

    public Mark end() {
        return end;
    }

    @Override
    public String position() {
        return place.unit() + " " + number;
    }

    @Override
    public long size() {
        return content.length() + (row == null ? 0 : CELL_SIZE * row.size());
    }

    @Override
    public String content() {
        return content;
    }

    @Override
    public @Nullable String header() {
        return place.notation()
                .noteFor(row, place.typedNumbers())
                .map(line -> place.header() == null ? line : line + "\n" + place.header())
                .orElse(place.header());
    }
}
