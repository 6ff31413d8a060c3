package io.nightshift.jobs.file;

import io.nightshift.jobs.internal.input.Input;
import io.nightshift.jobs.internal.input.Records;
import io.nightshift.jobs.internal.xlsx.XlsxRecords;
import jakarta.batch.api.BatchProperty;
import jakarta.inject.Inject;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Reads one sheet of an xlsx workbook. In job XML: {@code xlsxReader}.
 *
 * <p>Cells keep their types: text, exact numbers, booleans, dates and times. A formula gives its last result, and an
 * error such as {@code #DIV/0!} makes a bad item.
 *
 * @param <T> the items: records, beans or maps
 */
public final class XlsxReader<T> extends GridItemReader<T, XlsxReader<T>> {
    @Inject
    @BatchProperty
    @Nullable
    String sheet;

    /** For job XML. */
    public XlsxReader() {}

    /** Reads a file, or the files that match a glob, as records or beans. */
    public static <T> XlsxReader<T> of(Path input, Class<T> type) {
        return new XlsxReader<T>().reading(input, type);
    }

    /** Reads maps. */
    public static XlsxReader<Map<String, @Nullable Object>> of(Path input) {
        return new XlsxReader<Map<String, @Nullable Object>>().reading(input, Map.class);
    }

    /** Needed if several sheets have values. */
    public XlsxReader<T> sheet(String name) {
        sheet = name;
        return this;
    }

    @Override
    Records records(Input file, @Nullable String layout) throws IOException {
        return XlsxRecords.open(file, sheet, options(), layout);
    }
}
