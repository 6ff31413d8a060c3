package io.nightshift.jobs.internal.mapping;

import java.util.List;
import java.util.Map;

/** Makes rows from the items that a writer is given: maps, records and beans. Not thread-safe. */
public final class Rows {
    private Header last = new Header(List.of(), Header.Style.SPARSE, Notation.standard());

    public Row of(Object item) {
        if (item instanceof Row row) {
            return row;
        } else if (item instanceof CsvLine line) {
            return line.row();
        } else if (item instanceof Map<?, ?> map) {
            last = last.with(map.keySet().stream().map(String::valueOf).toList());
            return new Row(last, map.values().toArray(), null);
        }
        return Shape.of(item.getClass()).toRow(item);
    }
}
