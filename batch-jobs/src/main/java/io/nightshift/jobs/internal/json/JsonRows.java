package io.nightshift.jobs.internal.json;

import io.nightshift.jobs.internal.Limits;
import io.nightshift.jobs.internal.input.Entry;
import io.nightshift.jobs.internal.input.Input;
import io.nightshift.jobs.internal.input.InputBytes;
import io.nightshift.jobs.internal.input.Records;
import io.nightshift.jobs.internal.input.TextLines;
import io.nightshift.jobs.internal.mapping.Header;
import io.nightshift.jobs.internal.mapping.Values;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.Reader;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Makes rows of JSON objects. */
public final class JsonRows {
    private final Input input;
    private Header last;

    JsonRows(Input input) {
        this.input = input;
        last = input.header("", List.of(), Header.Style.JSON);
    }

    /** Opens a file that is one array, or else has one value a line. */
    public static Records open(Input input) throws IOException {
        try (var bytes = new InputBytes(input);
                Reader text = new BufferedReader(TextLines.decoder(input, bytes.stream()))) {
            int first = text.read();
            while (first == '\ufeff' || Character.isWhitespace(first)) {
                first = text.read();
            }
            return first == '[' ? new JsonArrayRecords(input) : new JsonLineRecords(input);
        }
    }

    Entry fill(Entry entry, @Nullable Object value) {
        if (!(value instanceof Map<?, ?> fields)) {
            return entry.bad("expected a JSON object, found " + Values.quoted(entry.content()));
        } else if (fields.size() > Limits.COLUMNS) {
            return entry.bad("the object has more than the limit of " + Limits.COLUMNS + " keys");
        }
        List<String> names = fields.keySet().stream().map(String::valueOf).toList();
        last = last.names().equals(names) ? last : input.header("", names, Header.Style.JSON);
        return entry.holding(last, fields.values().toArray());
    }
}
