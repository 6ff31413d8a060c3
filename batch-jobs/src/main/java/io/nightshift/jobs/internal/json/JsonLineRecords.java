package io.nightshift.jobs.internal.json;

import io.nightshift.jobs.internal.input.Entry;
import io.nightshift.jobs.internal.input.Input;
import io.nightshift.jobs.internal.input.LineRecords;
import io.nightshift.jobs.internal.input.Mark;
import io.nightshift.jobs.internal.mapping.Json;
import io.nightshift.jobs.internal.mapping.Unfit;
import io.nightshift.jobs.internal.mapping.Values;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** One JSON object on each line. */
final class JsonLineRecords extends LineRecords {
    private final JsonRows rows;
    private final Entry.Place place;

    JsonLineRecords(Input input) throws IOException {
        super(input);
        rows = new JsonRows(input);
        place = input.lines(null);
    }

    @Override
    public @Nullable Entry next() throws IOException {
        String line = lines.next();
        if (line == null) {
            return null;
        }
        var entry = new Entry(place, lines.number(), line, Mark.of(lines));
        if (Values.isBlank(line)) {
            return entry.passedOver(EMPTY_ROWS);
        } else if (lines.number() == 1 && line.strip().equals("{")) {
            throw input.fault(
                    "line 1", "an object is spread over several lines. Put each on one line, or all in an array.");
        }
        try {
            return rows.fill(entry, Json.parse(line));
        } catch (Unfit e) {
            return entry.bad("expected " + e.getMessage() + ", found " + Values.quoted(line));
        }
    }
}
