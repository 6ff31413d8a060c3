package io.nightshift.jobs.internal.output;

import io.nightshift.NightshiftException;
import io.nightshift.jobs.internal.mapping.Header;
import io.nightshift.jobs.internal.mapping.PerHeader;
import io.nightshift.jobs.internal.mapping.Row;
import io.nightshift.spi.Names;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Brings the values of rows into the order of a file's columns. */
public final class Columns {
    private final Header header;
    private final boolean chosen;
    private final PerHeader<int[]> sources = new PerHeader<>(this::sources);

    /** @param chosen whether the user named the columns, so that other values are meant to be left out */
    public Columns(List<String> names, boolean chosen) {
        header = new Header(names);
        this.chosen = chosen;
    }

    public Header header() {
        return header;
    }

    public Row arrange(Row row) {
        int[] source = sources.get(row.header());
        if (source.length == 0) {
            return row;
        }
        @Nullable Object[] values = new Object[source.length];
        for (int i = 0; i < source.length; i++) {
            values[i] = source[i] < 0 ? null : row.value(source[i]);
        }
        return new Row(header, values, row.origin());
    }

    /** Whether rows with this header need no arranging. */
    public boolean matches(Header other) {
        return sources.get(other).length == 0;
    }

    private int[] sources(Header of) {
        if (of.names().equals(header.names())) {
            return new int[0];
        }
        int[] source = header.names().stream()
                .mapToInt(name -> Header.find(name, of.names()))
                .toArray();
        for (int i = 0; i < source.length && !of.isSparse(); i++) {
            if (source[i] < 0) {
                String name = header.names().get(i);
                throw new NightshiftException("The items have no value for the output's column '" + name + "'."
                        + Names.hint(name, of.names()));
            }
        }
        for (int i = 0; i < of.size() && !chosen; i++) {
            int index = i;
            if (Arrays.stream(source).noneMatch(used -> used == index)) {
                throw new NightshiftException(
                        "An item has a value for '" + of.names().get(i) + "', but the output began"
                                + " with the columns " + header.names() + ". List them all in the property 'columns'.");
            }
        }
        return source;
    }
}
