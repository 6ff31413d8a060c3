package io.nightshift.jobs.file;

import io.nightshift.jobs.internal.input.Input;
import io.nightshift.jobs.internal.input.Records;
import io.nightshift.jobs.internal.json.JsonRows;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Reads JSON Lines, or the objects of one JSON array. In job XML: {@code jsonReader}.
 *
 * <p>Numbers are exact. Nested objects and arrays map to records, beans, maps and lists, or to JSON columns.
 *
 * @param <T> the items: records, beans or maps
 */
public final class JsonReader<T> extends FileItemReader<T, JsonReader<T>> {
    /** For job XML. */
    public JsonReader() {}

    /** Reads a file, or the files that match a glob, as records or beans. */
    public static <T> JsonReader<T> of(Path input, Class<T> type) {
        return new JsonReader<T>().reading(input, type);
    }

    /** Reads maps. */
    public static JsonReader<Map<String, @Nullable Object>> of(Path input) {
        return new JsonReader<Map<String, @Nullable Object>>().reading(input, Map.class);
    }

    @Override
    Records records(Input file, @Nullable String layout) throws IOException {
        return JsonRows.open(file);
    }
}
