package io.nightshift.jobs.jdbc;

import static java.util.Objects.requireNonNull;

import io.nightshift.NightshiftException;
import io.nightshift.context.ExecutionContext;
import io.nightshift.item.BadItemException;
import io.nightshift.jobs.internal.QueryParameters;
import io.nightshift.jobs.internal.Settings;
import io.nightshift.jobs.internal.mapping.Rows;
import io.nightshift.jobs.internal.sql.NamedSql;
import io.nightshift.jobs.internal.sql.StatementWrites;
import io.nightshift.jobs.internal.sql.Table;
import io.nightshift.jobs.internal.sql.TableBinding;
import io.nightshift.jobs.internal.sql.TableRow;
import io.nightshift.jobs.internal.sql.TableWrites;
import io.nightshift.spi.BadItemsException;
import io.nightshift.spi.StatementWriter;
import io.nightshift.spi.StepServices;
import jakarta.batch.api.BatchProperty;
import jakarta.inject.Inject;
import java.sql.Connection;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.stream.IntStream;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/**
 * Inserts or upserts items into a table, or runs a statement for each. In job XML: {@code jdbcWriter}.
 *
 * <p>Items are records, beans or maps, whose names match the columns or the statement's parameters. For a table,
 * values are converted exactly or refused. It writes in the chunk's transaction: by COPY on PostgreSQL, and otherwise in batches.
 *
 * @param <T> the items
 */
public final class JdbcWriter<T> extends TableTarget<JdbcWriter<T>> implements StatementWriter<T> {
    @Inject
    @BatchProperty
    @Nullable
    String key;

    @Inject
    @BatchProperty
    @Nullable
    String sql;

    @Inject
    @BatchProperty
    @Nullable
    String parameters;

    @Inject
    @BatchProperty(name = "require-change")
    String requireChange = "true";

    private final QueryParameters values = new QueryParameters();
    private final Rows rows = new Rows();
    private @Nullable DataSource source;
    private @Nullable Writes<T> writes;
    private @Nullable String resolvedTable;
    private boolean wrote;

    private interface Writes<T> {
        void write(Connection connection, List<? extends T> items) throws Exception;

        @SuppressWarnings("UnusedVariable") // The writes into a table use it.
        default Optional<Write> statementFor(List<? extends T> items) {
            return Optional.empty();
        }
    }

    /** For job XML. */
    public JdbcWriter() {}

    public static <T> JdbcWriter<T> insertInto(String table) {
        var writer = new JdbcWriter<T>();
        writer.table = table;
        return writer;
    }

    /** Matches rows on the unique key with these columns; given none, on the primary key. */
    public static <T> JdbcWriter<T> upsertInto(String table, String... key) {
        JdbcWriter<T> writer = insertInto(table);
        writer.mode = "upsert";
        writer.key = String.join(",", key);
        return writer;
    }

    /** Runs a statement whose parameters, such as {@code :id}, name the item's values or else the job's parameters. */
    public static <T> JdbcWriter<T> sql(String statement) {
        var writer = new JdbcWriter<T>();
        writer.sql = statement;
        return writer;
    }

    /** A value for the statement that is the same for every item. */
    public JdbcWriter<T> parameter(String name, @Nullable Object value) {
        values.put(name, value);
        return this;
    }

    /** Whether an item for which the statement changes no row is a bad item. Default true. */
    public JdbcWriter<T> requireChange(boolean require) {
        requireChange = String.valueOf(require);
        return this;
    }

    @Override
    public void open(ExecutionContext checkpoint) throws Exception {
        StepServices step = StepServices.current();
        source = step.dataSource(dataSource);
        if ((sql == null) == (table == null)) {
            throw new NightshiftException("jdbcWriter needs either the property 'table' or the property 'sql'.");
        } else if (sql != null) {
            var statement = new StatementWrites(
                    NamedSql.parse(sql),
                    values.resolve(step, parameters),
                    Settings.flag("require-change", requireChange));
            writes = (connection, items) ->
                    statement.write(connection, items.stream().map(rows::of).toList());
        } else {
            writes = tableWrites(findTable(step), checkpoint);
        }
    }

    @Override
    public void write(List<? extends T> items) throws Exception {
        try (Connection connection = requireNonNull(source).getConnection()) {
            requireNonNull(writes).write(connection, items);
        }
        wrote = true;
    }

    @Override
    public Optional<Write> statementFor(List<? extends T> items) {
        Optional<Write> statement = dataSource == null ? requireNonNull(writes).statementFor(items) : Optional.empty();
        wrote |= statement.isPresent();
        return statement;
    }

    @Override
    public void update(ExecutionContext checkpoint) {
        if (wrote && resolvedTable != null) {
            checkpoint.put("table", resolvedTable);
        }
    }

    private Writes<T> tableWrites(Table target, ExecutionContext checkpoint) {
        resolvedTable = target.sqlName();
        String before = checkpoint.getString("table", resolvedTable);
        if (!before.equals(resolvedTable)) {
            throw new NightshiftException("The rows so far went into " + before + ", and the rest would go into "
                    + resolvedTable + ". Name the same table.");
        }
        TableBinding binding = binding(target);
        var inserts =
                new TableWrites(target, upserts() ? TableWrites.upsertKey(target, Settings.list(key)) : List.of());
        return new Writes<>() {
            @Override
            public void write(Connection connection, List<? extends T> items) throws Exception {
                List<TableRow> converted = convert(items);
                SortedMap<Integer, BadItemException> taken = inserts.takenKeys(connection, converted);
                if (!taken.isEmpty()) {
                    var causes = new IdentityHashMap<Object, BadItemException>();
                    taken.forEach((index, cause) -> causes.put(items.get(index), cause));
                    // An object that is in the chunk twice is bad only the second time, so it cannot be named.
                    IntStream.range(0, items.size())
                            .filter(index -> !taken.containsKey(index))
                            .forEach(index -> causes.remove(items.get(index)));
                    throw new BadItemsException(taken.values().iterator().next(), causes);
                }
                inserts.write(connection, converted);
            }

            @Override
            public Optional<Write> statementFor(List<? extends T> items) {
                return TableWrites.mayBeFew(items.size()) ? inserts.statementFor(convert(items)) : Optional.empty();
            }

            private List<TableRow> convert(List<? extends T> items) {
                var converted = new ArrayList<TableRow>(items.size());
                for (T item : items) {
                    converted.add(item instanceof TableRow ready ? ready : binding.convert(rows.of(item)));
                }
                return converted;
            }
        };
    }
}
