package io.nightshift.jobs.file;

import io.nightshift.jobs.internal.Settings;
import io.nightshift.jobs.internal.json.JsonFormat;
import io.nightshift.jobs.internal.output.Format;
import jakarta.batch.api.BatchProperty;
import jakarta.inject.Inject;
import java.nio.file.Path;

/**
 * Writes JSON Lines, or one JSON array. In job XML: {@code jsonWriter}.
 *
 * @param <T> the items: records, beans or maps
 */
public final class JsonWriter<T> extends FileItemWriter<T, JsonWriter<T>> {
    @Inject
    @BatchProperty
    String array = "false";

    /** For job XML. */
    public JsonWriter() {}

    /** One object on each line. */
    public static <T> JsonWriter<T> lines(Path output) {
        return new JsonWriter<T>().writingTo(output);
    }

    /** One array of objects. */
    public static <T> JsonWriter<T> array(Path output) {
        JsonWriter<T> writer = lines(output);
        writer.array = "true";
        return writer;
    }

    @Override
    Format format() {
        return new JsonFormat(Settings.flag("array", array));
    }

    @Override
    String formatSettings() {
        return "array=" + array;
    }
}
