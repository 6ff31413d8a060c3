package io.nightshift.jobs.file;

import io.nightshift.jobs.internal.Settings;
import io.nightshift.jobs.internal.output.Format;
import io.nightshift.jobs.internal.xlsx.XlsxFormat;
import jakarta.batch.api.BatchProperty;
import jakarta.inject.Inject;
import java.nio.file.Path;

/**
 * Writes a workbook with one sheet. In job XML: {@code xlsxWriter}.
 *
 * <p>A text is never a formula. A number or time that a sheet would round is written as text.
 *
 * @param <T> the items: records, beans or maps
 */
public final class XlsxWriter<T> extends FileItemWriter<T, XlsxWriter<T>> {
    @Inject
    @BatchProperty
    String sheet = "Sheet1";

    @Inject
    @BatchProperty
    String header = "true";

    /** For job XML. */
    public XlsxWriter() {}

    public static <T> XlsxWriter<T> to(Path output) {
        return new XlsxWriter<T>().writingTo(output);
    }

    public XlsxWriter<T> sheet(String name) {
        sheet = name;
        return this;
    }

    /** Leaves out the row of column names. */
    public XlsxWriter<T> withoutHeader() {
        header = "false";
        return this;
    }

    @Override
    Format format() {
        return new XlsxFormat(sheet, Settings.flag("header", header));
    }

    @Override
    String formatSettings() {
        return "sheet=" + sheet + " header=" + header;
    }
}
