package io.nightshift.jobs.jdbc;

import static java.util.Objects.requireNonNull;

import io.nightshift.context.ExecutionContext;
import io.nightshift.item.ItemProcessor;
import io.nightshift.jobs.internal.mapping.Rows;
import io.nightshift.jobs.internal.mapping.StepColumns;
import io.nightshift.jobs.internal.sql.TableBinding;
import io.nightshift.spi.StepServices;
import org.jspecify.annotations.Nullable;

/**
 * Converts the reader's items to the columns of a table, for a {@link JdbcWriter} on that table. In job XML:
 * {@code tableConverter}.
 *
 * <p>The writer can convert by itself. With this processor before it, a value that does not fit costs no write, and
 * columns that do not match are reported before the first row.
 */
public final class TableConverter extends TableTarget<TableConverter> implements ItemProcessor<Object, Object> {
    private final Rows rows = new Rows();
    private @Nullable TableBinding binding;

    /** For job XML. */
    public TableConverter() {}

    public static TableConverter of(String table) {
        var converter = new TableConverter();
        converter.table = table;
        return converter;
    }

    /** For a writer that upserts, so that a value which an item leaves out stays as it is. */
    public TableConverter upsert() {
        mode = "upsert";
        return this;
    }

    @Override
    public void open(ExecutionContext checkpoint) throws Exception {
        StepServices step = StepServices.current();
        binding = binding(findTable(step));
        StepColumns.declared(step).filter(header -> header.size() > 0).ifPresent(binding::check);
    }

    @Override
    public Object process(Object item) {
        return requireNonNull(binding).convert(rows.of(item));
    }
}
