package io.nightshift.jobs.internal.mapping;

import java.util.List;
import java.util.Map;

/** Makes rows from the items that a writer is given: maps, records and beans. Not thread-safe. */
public final class Rows {
    private Header last = new Header(List.of(), Header.Style.SPARSE, Notation.standard());

    public Row of(Object item) {
        return switch (item) {
            case Row row -> row;
            case CsvLine line -> line.row();
            case Map<?, ?> map -> {
                last = last.with(map.keySet().stream().map(String::valueOf).toList());
                yield new Row(last, map.values().toArray(), null);
            }
            default -> Shape.of(item.getClass()).toRow(item);
        };
    }
}
