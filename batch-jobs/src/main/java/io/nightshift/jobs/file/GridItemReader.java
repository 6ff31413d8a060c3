package io.nightshift.jobs.file;

import io.nightshift.jobs.internal.Settings;
import io.nightshift.jobs.internal.input.GridOptions;
import jakarta.batch.api.BatchProperty;
import jakarta.inject.Inject;
import org.jspecify.annotations.Nullable;

/**
 * What the readers of CSV files and sheets share: a header, perhaps with titles above it, and rows below.
 *
 * @param <T> the items: records, beans or maps
 * @param <R> the reader itself, which each setter returns
 */
public abstract class GridItemReader<T, R extends GridItemReader<T, R>> extends FileItemReader<T, R> {
    @Inject
    @BatchProperty
    String header = "true";

    @Inject
    @BatchProperty(name = "header-line")
    @Nullable
    String headerLine;

    @Inject
    @BatchProperty
    @Nullable
    String columns;

    @Inject
    @BatchProperty(name = "empty-rows")
    @Nullable
    String emptyRows;

    @Inject
    @BatchProperty
    String totals = "reject";

    @Inject
    @BatchProperty(name = "unnamed-columns")
    String unnamedColumns = "reject";

    GridItemReader() {}

    /** Says that the file has no header. Its columns have these names; given none, they match their targets by order. */
    public R withoutHeader(String... names) {
        header = "false";
        columns = names.length == 0 ? null : String.join(",", names);
        return self();
    }

    /** The line of the header, from 1. By default it is found below any titles. */
    public R headerLine(int line) {
        headerLine = String.valueOf(line);
        return self();
    }

    /** Whether an empty row is an item whose values are all null. By default it is passed over. */
    public R keepEmptyRows(boolean keep) {
        emptyRows = keep ? "keep" : "skip";
        return self();
    }

    /** Passes over, and counts, the rows that add up others. By default such a row is a bad item. */
    public R skipTotals() {
        totals = "skip";
        return self();
    }

    /** Takes a row that adds up others for an item like any other. */
    public R keepTotals() {
        totals = "keep";
        return self();
    }

    /** Leaves out the columns that have no name in the header. By default a value in one makes a bad item. */
    public R skipUnnamedColumns() {
        unnamedColumns = "skip";
        return self();
    }

    /** Names each column that has no name in the header by its place, such as {@code column1}. */
    public R keepUnnamedColumns() {
        unnamedColumns = "keep";
        return self();
    }

    @Override
    final String totalRows() {
        return Settings.choice("totals", totals, "reject", "skip", "keep");
    }

    final GridOptions options() {
        return GridOptions.of(header, headerLine, columns, emptyRows, unnamedColumns)
                .expecting(expected());
    }
}
