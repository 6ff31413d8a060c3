package io.nightshift.jobs.internal.input;

import io.nightshift.NightshiftException;
import io.nightshift.jobs.internal.Settings;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the user says about the rows of a CSV file or a sheet.
 *
 * @param headerLine the number of the header's line, or 0 to find it
 * @param columns the names for a file without a header
 * @param keepEmpty whether an empty row is a row of nulls; null if not said
 * @param unnamed what to do with a column that has no name in the header: {@code reject}, {@code skip} or {@code keep}
 * @param expected the names that the rows' target takes; empty if they are not known
 */
public record GridOptions(
        boolean header,
        int headerLine,
        List<String> columns,
        @Nullable Boolean keepEmpty,
        String unnamed,
        List<String> expected) {
    /** From the text of the properties. */
    public static GridOptions of(
            String header,
            @Nullable String headerLine,
            @Nullable String columns,
            @Nullable String emptyRows,
            String unnamed) {
        boolean hasHeader = Settings.flag("header", header);
        if (hasHeader ? columns != null : headerLine != null) {
            throw new NightshiftException(
                    hasHeader
                            ? "'columns' names the columns of a file without a header. Give header=false with it."
                            : "header-line and header=false contradict each other. Give one of them.");
        }
        return new GridOptions(
                hasHeader,
                headerLine == null ? 0 : Settings.positive("header-line", headerLine),
                Settings.list(columns),
                emptyRows == null ? null : Settings.isSecond("empty-rows", emptyRows, "skip", "keep"),
                Settings.choice("unnamed-columns", unnamed, "reject", "skip", "keep"),
                List.of());
    }

    public GridOptions expecting(List<String> names) {
        return new GridOptions(header, headerLine, columns, keepEmpty, unnamed, names);
    }

    public boolean keepsEmpty() {
        return Boolean.TRUE.equals(keepEmpty);
    }
}
