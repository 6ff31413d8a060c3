package io.nightshift.jobs.internal.json;

import io.nightshift.jobs.internal.input.Entry;
import io.nightshift.jobs.internal.input.Input;
import io.nightshift.jobs.internal.input.ParsedRecords;
import io.nightshift.jobs.internal.input.TextLines;
import io.nightshift.jobs.internal.mapping.Json;
import io.nightshift.jobs.internal.mapping.Unfit;
import java.io.IOException;
import java.io.PushbackReader;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;

/** The objects of one JSON array. */
final class JsonArrayRecords extends ParsedRecords {
    private final JsonRows rows;
    private final JsonParser parser;
    private boolean begun;

    JsonArrayRecords(Input input) throws IOException {
        super(input);
        rows = new JsonRows(input);
        var text = new PushbackReader(TextLines.decoder(input, stream()));
        int first = text.read();
        if (first != '\ufeff') {
            text.unread(first);
        }
        parser = Json.parser(text);
    }

    @Override
    public @Nullable Entry next() throws IOException {
        try {
            if (!begun) {
                parser.nextToken();
                begun = true;
            }
            beginRecord(line());
            if (parser.nextToken() != JsonToken.END_ARRAY) {
                return parser.currentToken() == null ? null : element();
            } else if (parser.nextToken() != null) {
                throw input.fault(
                        "line " + line(), "more follows the array. Keep one array, or one object on each line.");
            }
            return null;
        } catch (JacksonException e) {
            if (e.getCause() instanceof IOException unreadable) {
                throw unreadable;
            }
            throw input.fault("line " + line(), "this is not valid JSON: " + Json.problem(e) + ". Correct it.");
        }
    }

    private Entry element() {
        long line = parser.currentTokenLocation().getLineNr();
        Object value;
        try {
            value = Json.read(parser);
        } catch (Unfit e) {
            // No value holds the element, so it could not be kept as a reject.
            throw input.fault("line " + line(), "expected " + e.getMessage() + ". Correct it.");
        }
        String content = Json.write(value);
        TextLines.checkDecoded(input, line, content);
        return rows.fill(entry(line, content), value);
    }

    private long line() {
        return parser.currentLocation().getLineNr();
    }
}
