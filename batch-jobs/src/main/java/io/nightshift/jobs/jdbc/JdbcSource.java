package io.nightshift.jobs.jdbc;

import io.nightshift.jobs.internal.QueryParameters;
import io.nightshift.jobs.internal.Settings;
import io.nightshift.jobs.internal.sql.Selection;
import io.nightshift.spi.StepServices;
import jakarta.batch.api.BatchProperty;
import jakarta.inject.Inject;
import java.sql.Connection;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/**
 * What the artifacts that select rows share: a table or query, its parameters, and its key.
 *
 * @param <A> the artifact itself, which each setter returns
 */
public abstract class JdbcSource<A extends JdbcSource<A>> {
    @Inject
    @BatchProperty
    @Nullable
    String table;

    @Inject
    @BatchProperty
    @Nullable
    String query;

    @Inject
    @BatchProperty
    @Nullable
    String where;

    @Inject
    @BatchProperty
    @Nullable
    String key;

    @Inject
    @BatchProperty
    @Nullable
    String parameters;

    @Inject
    @BatchProperty(name = "data-source")
    @Nullable
    String dataSource;

    private final QueryParameters values = new QueryParameters();

    JdbcSource() {}

    /** Selects the rows of a table or view. */
    public A table(String name) {
        table = name;
        return self();
    }

    /** Selects the rows of a query, which may have parameters such as {@code :status}. */
    public A query(String sql) {
        query = sql;
        return self();
    }

    /** An SQL condition on the rows, which may have parameters. */
    public A where(String condition) {
        where = condition;
        return self();
    }

    /** The columns to order by. A table's primary key is the default, and breaks ties. */
    public A key(String... columns) {
        key = String.join(",", columns);
        return self();
    }

    /** Binds a parameter. One that is not bound takes the job parameter of its name. */
    public A parameter(String name, @Nullable Object value) {
        values.put(name, value);
        return self();
    }

    /** The name of an extra data source. By default the rows are in the job's database. */
    public A dataSource(String name) {
        dataSource = name;
        return self();
    }

    final Selection select(StepServices step, Connection connection, @Nullable String from, @Nullable String to)
            throws SQLException {
        return new Selection(
                connection,
                new Selection.Request(
                        table, query, where, Settings.list(key), from, to, values.resolve(step, parameters)));
    }

    @SuppressWarnings("unchecked") // Every subclass is its own A.
    final A self() {
        return (A) this;
    }
}
