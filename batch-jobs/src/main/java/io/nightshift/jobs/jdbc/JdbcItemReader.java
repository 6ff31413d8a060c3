package io.nightshift.jobs.jdbc;

import static java.util.Objects.requireNonNull;

import io.nightshift.NightshiftException;
import io.nightshift.context.ExecutionContext;
import io.nightshift.item.ItemReader;
import io.nightshift.jobs.internal.mapping.CsvLine;
import io.nightshift.jobs.internal.mapping.Mapping;
import io.nightshift.jobs.internal.mapping.StepColumns;
import io.nightshift.jobs.internal.sql.Fetched;
import io.nightshift.jobs.internal.sql.Selection;
import io.nightshift.spi.ItemOrigin;
import io.nightshift.spi.StepServices;
import jakarta.batch.api.BatchProperty;
import jakarta.inject.Inject;
import java.io.Serializable;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/**
 * What the JDBC readers share. They read in the order of a key that is proved unique, outside the chunk's transaction.
 *
 * <p>The checkpoint is the last key read, so changing or deleting rows cannot shift a restart. The job must not change
 * the key itself. Not thread-safe: use one per step or partition.
 *
 * @param <T> the items: records, beans, maps, or the values of a single column
 * @param <R> the reader itself, which each setter returns
 */
public abstract class JdbcItemReader<T, R extends JdbcItemReader<T, R>> extends JdbcSource<R> implements ItemReader<T> {
    @Inject
    @BatchProperty
    @Nullable
    String type;

    @Inject
    @BatchProperty
    @Nullable
    String from;

    @Inject
    @BatchProperty
    @Nullable
    String to;

    @Inject
    @BatchProperty(name = "page-size")
    String pageSize = "1000";

    private @Nullable Class<?> itemClass;
    private Mapping<T> mapping = Mapping.to(null, null);
    private @Nullable StepServices step;
    private @Nullable Selection selection;
    private List<Serializable> lastKey = List.of();
    private @Nullable Fetched last;
    private boolean ended;

    JdbcItemReader() {}

    /** How many rows are fetched at once, or fewer if they are long. Default 1000. */
    public R pageSize(int rows) {
        pageSize = String.valueOf(rows);
        return self();
    }

    /** Keeps to a range of the key's first column, both ends included. Null leaves an end open. */
    public R range(@Nullable String least, @Nullable String greatest) {
        from = least;
        to = greatest;
        return self();
    }

    @Override
    public final void open(ExecutionContext checkpoint) throws Exception {
        step = StepServices.current();
        mapping = Mapping.to(itemClass, type);
        ended = checkpoint.get("ended", Boolean.class).orElse(false);
        DataSource source = step.readingDataSource(dataSource);
        Selection rows;
        try (Connection connection = source.getConnection()) {
            rows = select(step, connection, from, to);
            if (!rows.key().isEmpty() && !ended) {
                rows.prove(connection, rows.key(), true);
            }
        }
        selection = rows;
        String order = checkpoint.getString("order", rows.key().toString());
        if (!order.equals(rows.key().toString())) {
            throw new NightshiftException("The rows so far were read in the order of " + order
                    + ", and the rest would be in" + " that of " + rows.key() + ". Go on with the same key.");
        }
        lastKey = IntStream.range(0, rows.key().size())
                .mapToObj(i -> checkpoint.get("key" + i, Serializable.class))
                .flatMap(Optional::stream)
                .toList();
        StepColumns.offer(step, rows.header(), rows::header);
        if (!ended) {
            start(source, rows, lastKey, checkpoint);
        }
    }

    @Override
    public final @Nullable T read() throws Exception {
        last = ended ? null : next(lastKey);
        if (last == null) {
            ended = true;
            return null;
        } else if (!lastKey.isEmpty() && isSame(lastKey, last.key())) {
            throw requireNonNull(selection).notUnique(selection.key(), lastKey.get(0));
        }
        lastKey = last.key();
        return last instanceof CsvLine line ? unparsed(line) : mapping.item(last.row());
    }

    @Override
    public final @Nullable ItemOrigin origin() {
        return last;
    }

    @Override
    public void update(ExecutionContext checkpoint) {
        for (int i = 0; i < lastKey.size(); i++) {
            checkpoint.put("key" + i, lastKey.get(i));
        }
        if (last != null) {
            checkpoint.put("order", requireNonNull(selection).key().toString());
        } else if (ended) {
            checkpoint.put("ended", true);
        }
    }

    @Override
    public void close() throws SQLException {
        StepColumns.withdraw(step);
    }

    abstract void start(DataSource source, Selection rows, List<Serializable> after, ExecutionContext checkpoint)
            throws Exception;

    abstract @Nullable Fetched next(List<Serializable> after) throws Exception;

    final R mappingTo(Class<?> items) {
        itemClass = items;
        return self();
    }

    @SuppressWarnings("unchecked") // Only the ready writers get it, and they take any item.
    private T unparsed(CsvLine line) {
        return (T) line;
    }

    /** The last column nearly always differs, and costs no iterator. */
    private static boolean isSame(List<Serializable> key, List<Serializable> other) {
        int last = key.size() - 1;
        return key.get(last).equals(other.get(last)) && key.equals(other);
    }
}
