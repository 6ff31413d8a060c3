package io.nightshift.jobs.jdbc;

import io.nightshift.jobs.internal.QueryParameters;
import io.nightshift.jobs.internal.sql.Dialect;
import io.nightshift.jobs.internal.sql.NamedSql;
import io.nightshift.spi.StepServices;
import io.nightshift.tasklet.RepeatStatus;
import io.nightshift.tasklet.StepContribution;
import io.nightshift.tasklet.Tasklet;
import jakarta.batch.api.BatchProperty;
import jakarta.inject.Inject;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/**
 * What the JDBC tasklets share. Each call runs in one transaction, so it takes effect exactly once.
 *
 * @param <A> the tasklet itself, which each setter returns
 */
public abstract class JdbcTasklet<A extends JdbcTasklet<A>> implements Tasklet {
    @Inject
    @BatchProperty
    @Nullable
    String parameters;

    @Inject
    @BatchProperty(name = "data-source")
    @Nullable
    String dataSource;

    private final QueryParameters values = new QueryParameters();

    JdbcTasklet() {}

    /** Binds a parameter. One that is not bound takes the job parameter of its name. */
    public A parameter(String name, @Nullable Object value) {
        values.put(name, value);
        return self();
    }

    /** The name of an extra data source. By default it is the job's database. */
    public A dataSource(String name) {
        dataSource = name;
        return self();
    }

    @Override
    public final RepeatStatus execute(StepContribution contribution) throws Exception {
        StepServices step = StepServices.current();
        try (Connection connection = step.dataSource(dataSource).getConnection()) {
            return execute(step, connection);
        }
    }

    abstract RepeatStatus execute(StepServices step, Connection connection) throws Exception;

    /** Runs a statement, and returns the rows that it changed. A first row of results goes into the step's context. */
    final long run(StepServices step, Connection connection, NamedSql sql) throws SQLException {
        try (PreparedStatement statement = connection.prepareStatement(sql.jdbc())) {
            sql.bind(statement, Dialect.of(connection), values.resolve(step, parameters));
            if (statement.execute()) {
                keepFirstRow(step, statement.getResultSet());
                return 0;
            }
            // After other statements, SQLite's driver repeats the last count.
            long changed = sql.changesRows() ? Math.max(0, statement.getUpdateCount()) : 0;
            step.addWritten(changed);
            return changed;
        }
    }

    @SuppressWarnings("unchecked") // Every subclass is its own A.
    final A self() {
        return (A) this;
    }

    private static void keepFirstRow(StepServices step, ResultSet results) throws SQLException {
        if (results.next()) {
            for (int i = 1; i <= results.getMetaData().getColumnCount(); i++) {
                String value = results.getString(i);
                if (value != null) {
                    step.stepContext().put(results.getMetaData().getColumnLabel(i), value);
                }
            }
        }
    }
}
