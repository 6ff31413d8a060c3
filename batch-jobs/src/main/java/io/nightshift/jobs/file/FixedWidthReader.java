package io.nightshift.jobs.file;

import io.nightshift.jobs.internal.Settings;
import io.nightshift.jobs.internal.fixed.FixedLayout;
import io.nightshift.jobs.internal.fixed.FixedRecords;
import io.nightshift.jobs.internal.input.Input;
import io.nightshift.jobs.internal.input.Records;
import jakarta.batch.api.BatchProperty;
import jakarta.inject.Inject;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Reads fixed-width lines. In job XML: {@code fixedWidthReader}.
 *
 * <p>The fields are given as {@code id:6, name:20, amount:31-40}: each with a width, or with its first and last
 * position from 1. Spaces around a value are padding, and a blank field is null.
 *
 * @param <T> the items: records, beans or maps
 */
public final class FixedWidthReader<T> extends FileItemReader<T, FixedWidthReader<T>> {
    @Inject
    @BatchProperty
    @Nullable
    String fields;

    @Inject
    @BatchProperty
    String unit = "characters";

    @Inject
    @BatchProperty(name = "skip-lines")
    String skipLines = "0";

    @Inject
    @BatchProperty(name = "short-lines")
    String shortLines = "reject";

    /** For job XML. */
    public FixedWidthReader() {}

    /** Reads a file, or the files that match a glob, as records or beans. */
    public static <T> FixedWidthReader<T> of(Path input, String fields, Class<T> type) {
        FixedWidthReader<T> reader = new FixedWidthReader<T>().reading(input, type);
        reader.fields = fields;
        return reader;
    }

    /** Reads maps from field name to text. */
    public static FixedWidthReader<Map<String, @Nullable Object>> of(Path input, String fields) {
        var reader = new FixedWidthReader<Map<String, @Nullable Object>>().reading(input, Map.class);
        reader.fields = fields;
        return reader;
    }

    /** Counts widths in bytes of the file's encoding rather than in characters. */
    public FixedWidthReader<T> inBytes() {
        unit = "bytes";
        return this;
    }

    /** Passes over so many lines at the top of each file. */
    public FixedWidthReader<T> skipLines(int count) {
        skipLines = String.valueOf(count);
        return this;
    }

    /** Takes a short line for one whose last spaces were trimmed. By default it is a bad item. */
    public FixedWidthReader<T> padShortLines() {
        shortLines = "pad";
        return this;
    }

    @Override
    Records records(Input file, @Nullable String layout) throws IOException {
        return new FixedRecords(
                file,
                FixedLayout.parse(fields, unit),
                (int) Settings.number("skip-lines", skipLines, 0, Integer.MAX_VALUE),
                Settings.isSecond("short-lines", shortLines, "reject", "pad"));
    }
}
