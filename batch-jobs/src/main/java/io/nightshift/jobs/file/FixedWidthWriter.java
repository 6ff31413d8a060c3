package io.nightshift.jobs.file;

import io.nightshift.jobs.internal.fixed.FixedFormat;
import io.nightshift.jobs.internal.fixed.FixedLayout;
import io.nightshift.jobs.internal.output.Format;
import jakarta.batch.api.BatchProperty;
import jakarta.inject.Inject;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Writes fixed-width lines. In job XML: {@code fixedWidthWriter}.
 *
 * <p>The fields are given as for a {@link FixedWidthReader}. Numbers stand to the right and all else to the left,
 * unless a field ends in {@code :left}, {@code :right} or {@code :zeros}. A value that is too wide is a bad item.
 *
 * @param <T> the items: records, beans or maps
 */
public final class FixedWidthWriter<T> extends LineItemWriter<T, FixedWidthWriter<T>> {
    @Inject
    @BatchProperty
    @Nullable
    String fields;

    @Inject
    @BatchProperty
    String unit = "characters";

    /** For job XML. */
    public FixedWidthWriter() {}

    public static <T> FixedWidthWriter<T> to(Path output, String fields) {
        FixedWidthWriter<T> writer = new FixedWidthWriter<T>().writingTo(output);
        writer.fields = fields;
        return writer;
    }

    /** Counts widths in bytes of the file's encoding rather than in characters. */
    public FixedWidthWriter<T> inBytes() {
        unit = "bytes";
        return this;
    }

    @Override
    Format format() {
        return new FixedFormat(FixedLayout.parse(fields, unit), charset(), frame());
    }

    @Override
    List<String> chosenColumns() {
        return FixedLayout.parse(fields, unit).names();
    }

    @Override
    String formatSettings() {
        return "fields=" + fields + " unit=" + unit + " line-end=" + lineEnd;
    }
}
