package io.nightshift.jobs.internal.sql;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An item whose values are converted for some columns of a table.
 *
 * @param values in the order of the columns
 */
@SuppressWarnings("ArrayRecordComponent") // It is only handed on, and never compared.
public record TableRow(List<Column> columns, @Nullable Object[] values) {
    @Override
    public String toString() {
        return Arrays.toString(values);
    }
}
