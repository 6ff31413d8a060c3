package io.nightshift.jobs.internal.sql;

import io.nightshift.jobs.internal.Digest;
import io.nightshift.jobs.internal.csv.CsvFormat;
import io.nightshift.jobs.internal.mapping.JsonText;
import io.nightshift.jobs.internal.mapping.Row;
import io.nightshift.jobs.internal.mapping.Values;
import io.nightshift.spi.ItemOrigin;
import java.io.Serializable;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A row that was read from a database, with its key. */
public class Fetched implements ItemOrigin {
    private final Selection selection;
    private final List<Serializable> key;
    private final @Nullable Object[] values;

    Fetched(Selection selection, @Nullable Object[] values, List<Serializable> key) {
        this.selection = selection;
        this.values = values;
        this.key = key;
    }

    public Row row() {
        return new Row(selection.header(), values(), this);
    }

    @Nullable
    Object[] values() {
        return values;
    }

    public List<Serializable> key() {
        return key;
    }

    /** Its rough size in characters. */
    public int weight() {
        int weight = 0;
        for (Object value : values) {
            weight += value instanceof String text
                    ? text.length()
                    : value instanceof byte[] bytes
                            ? bytes.length
                            : value instanceof JsonText json ? json.source().length() : 8;
        }
        return weight;
    }

    /** Adds the values to a digest. */
    public long digest(long before) {
        long digest = before;
        for (Object value : values()) {
            digest = Digest.join(digest, value == null ? -1 : Digest.of(Values.text(value)));
        }
        return digest;
    }

    @Override
    public long size() {
        return weight();
    }

    @Override
    public String position() {
        return key.isEmpty()
                ? "a row of " + selection.name()
                : IntStream.range(0, key.size())
                        .mapToObj(i -> selection.key().get(i) + "=" + Values.text(key.get(i)))
                        .collect(Collectors.joining(", ", selection.name() + " at ", ""));
    }

    @Override
    public String content() {
        return CsvFormat.lines().apply(values());
    }

    @Override
    public String header() {
        return CsvFormat.lines().apply(selection.header().names().toArray());
    }
}
