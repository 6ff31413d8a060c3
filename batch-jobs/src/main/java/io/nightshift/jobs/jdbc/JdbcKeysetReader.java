package io.nightshift.jobs.jdbc;

import static java.util.Objects.requireNonNull;

import io.nightshift.context.ExecutionContext;
import io.nightshift.jobs.internal.Settings;
import io.nightshift.jobs.internal.sql.Fetched;
import io.nightshift.jobs.internal.sql.PageSize;
import io.nightshift.jobs.internal.sql.Queries;
import io.nightshift.jobs.internal.sql.Selection;
import java.io.Serializable;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/**
 * Reads one page per query, each after the last key read. In job XML: {@code jdbcKeysetReader}.
 *
 * <p>It holds no connection between pages, and needs a key.
 *
 * @param <T> the items: records, beans, maps, or the values of a single column
 */
public final class JdbcKeysetReader<T> extends JdbcItemReader<T, JdbcKeysetReader<T>> {
    private final Deque<Fetched> page = new ArrayDeque<>();
    private @Nullable DataSource source;
    private @Nullable Selection rows;
    private PageSize pages = new PageSize(1);
    private boolean more;

    /** For job XML. */
    public JdbcKeysetReader() {}

    /** Go on with {@link #table} or {@link #query}. */
    public static <T> JdbcKeysetReader<T> of(Class<T> type) {
        return new JdbcKeysetReader<T>().mappingTo(type);
    }

    /** Reads maps from column name to value. */
    public static JdbcKeysetReader<Map<String, @Nullable Object>> ofMaps() {
        return new JdbcKeysetReader<Map<String, @Nullable Object>>().mappingTo(Map.class);
    }

    @Override
    void start(DataSource database, Selection selection, List<Serializable> after, ExecutionContext checkpoint) {
        selection.firstKeyColumn();
        source = database;
        rows = selection;
        pages = new PageSize((int) Settings.number("page-size", pageSize, 1, 1_000_000));
        page.clear();
        more = true;
    }

    @Override
    @Nullable
    Fetched next(List<Serializable> after) throws SQLException {
        if (page.isEmpty() && more) {
            Selection selection = requireNonNull(rows);
            int size = pages.get();
            // One row more shows whether the key has come to repeat across the page's end.
            try (Connection connection = requireNonNull(source).getConnection();
                    PreparedStatement statement = selection.rows(connection, after, size + 1)) {
                List<Fetched> fetched = Queries.list(statement, selection::fetch);
                more = fetched.size() > size;
                if (more && fetched.get(size).key().equals(fetched.get(size - 1).key())) {
                    throw selection.notUnique(
                            selection.key(), fetched.get(size).key().get(0));
                }
                page.addAll(more ? fetched.subList(0, size) : fetched);
                page.forEach(pages::add);
            }
        }
        return page.poll();
    }
}
