package io.nightshift.jobs.file;

import io.nightshift.jobs.internal.Settings;
import io.nightshift.jobs.internal.csv.CsvFormat;
import io.nightshift.jobs.internal.output.Format;
import jakarta.batch.api.BatchProperty;
import jakarta.inject.Inject;
import java.nio.file.Path;

/**
 * Writes CSV and TSV files, with as few quotes as needed. In job XML: {@code csvWriter}.
 *
 * <p>Null is an empty field, and the empty string is {@code ""}. Text that a spreadsheet would run as a formula gets
 * an apostrophe before it, unless formulas are kept.
 *
 * @param <T> the items: records, beans or maps
 */
public final class CsvWriter<T> extends LineItemWriter<T, CsvWriter<T>> {
    @Inject
    @BatchProperty
    String separator = ",";

    @Inject
    @BatchProperty
    String header = "true";

    @Inject
    @BatchProperty
    String formulas = "guard";

    /** For job XML. */
    public CsvWriter() {}

    public static <T> CsvWriter<T> to(Path output) {
        return new CsvWriter<T>().writingTo(output);
    }

    public CsvWriter<T> separator(char character) {
        separator = String.valueOf(character);
        return this;
    }

    /** Leaves out the line of column names. */
    public CsvWriter<T> withoutHeader() {
        header = "false";
        return this;
    }

    /** Writes every text exactly, for a file that programs read. */
    public CsvWriter<T> keepFormulas() {
        formulas = "keep";
        return this;
    }

    @Override
    Format format() {
        return new CsvFormat(
                Settings.separator(separator),
                Settings.flag("header", header),
                !Settings.isSecond("formulas", formulas, "guard", "keep"),
                frame());
    }

    @Override
    String formatSettings() {
        return "separator=" + separator + " header=" + header + " formulas=" + formulas + " line-end=" + lineEnd;
    }
}
