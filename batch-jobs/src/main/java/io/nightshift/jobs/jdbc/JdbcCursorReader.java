package io.nightshift.jobs.jdbc;

import static java.util.Objects.requireNonNull;

import io.nightshift.NightshiftException;
import io.nightshift.context.ExecutionContext;
import io.nightshift.jobs.internal.Settings;
import io.nightshift.jobs.internal.sql.Cursor;
import io.nightshift.jobs.internal.sql.Fetched;
import io.nightshift.jobs.internal.sql.PageSize;
import io.nightshift.jobs.internal.sql.Selection;
import jakarta.batch.api.BatchProperty;
import jakarta.inject.Inject;
import java.io.Serializable;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/**
 * Streams one query, and so sees the rows as they were when it began. In job XML: {@code jdbcCursorReader}.
 *
 * <p>With a key, a restart goes on after the last key read. Without one it reads the committed rows again, and
 * refuses to go on unless they come back the same and in the same order.
 *
 * @param <T> the items: records, beans, maps, or the values of a single column
 */
public final class JdbcCursorReader<T> extends JdbcItemReader<T, JdbcCursorReader<T>> {
    @Inject
    @BatchProperty(name = "csv-separator")
    @Nullable
    String csvSeparator;

    private @Nullable Cursor cursor;
    private boolean keyless;
    private long count;
    private long digest;

    /** For job XML. */
    public JdbcCursorReader() {}

    /** Go on with {@link #table} or {@link #query}. */
    public static <T> JdbcCursorReader<T> of(Class<T> type) {
        return new JdbcCursorReader<T>().mappingTo(type);
    }

    /** Reads maps from column name to value. */
    public static JdbcCursorReader<Map<String, @Nullable Object>> ofMaps() {
        return new JdbcCursorReader<Map<String, @Nullable Object>>().mappingTo(Map.class);
    }

    /**
     * For a step that hands the rows straight to a CSV writer with this separator: lets PostgreSQL write the lines, which
     * is much faster. The items then suit the ready writers alone.
     */
    public JdbcCursorReader<T> forCsv(char separator) {
        csvSeparator = String.valueOf(separator);
        return this;
    }

    @Override
    public void update(ExecutionContext checkpoint) {
        super.update(checkpoint);
        if (keyless) {
            checkpoint.put("count", count);
            checkpoint.put("digest", digest);
        }
    }

    @Override
    public void close() throws SQLException {
        super.close();
        Cursor open = cursor;
        cursor = null;
        if (open != null) {
            open.close();
        }
    }

    @Override
    void start(DataSource source, Selection rows, List<Serializable> after, ExecutionContext checkpoint)
            throws Exception {
        keyless = rows.key().isEmpty();
        count = 0;
        digest = 0;
        cursor = new Cursor(source.getConnection());
        if (csvSeparator == null || !after.isEmpty() || !cursor.openAsCsv(rows, Settings.separator(csvSeparator))) {
            cursor.open(rows, after, new PageSize(Settings.positive("page-size", pageSize)));
        }
        long committed = checkpoint.getLong("count", 0);
        boolean more = true;
        while (more && count < committed) {
            more = next(after) != null;
        }
        if (digest != checkpoint.getLong("digest", 0)) {
            throw new NightshiftException(
                    "The first " + committed + " rows of " + rows.name() + " are committed, and no"
                            + " longer come back the same. Without a key the rest cannot be found. Restart with --from and"
                            + " this step's name to begin again, and give key= to be safe from this.");
        }
    }

    @Override
    @Nullable
    Fetched next(List<Serializable> after) throws Exception {
        Fetched row = requireNonNull(cursor).next();
        if (keyless && row != null) {
            count++;
            digest = row.digest(digest);
        }
        return row;
    }
}
