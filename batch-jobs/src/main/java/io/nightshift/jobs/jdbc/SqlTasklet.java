package io.nightshift.jobs.jdbc;

import io.nightshift.NightshiftException;
import io.nightshift.jobs.internal.Settings;
import io.nightshift.jobs.internal.sql.NamedSql;
import io.nightshift.spi.StepServices;
import io.nightshift.tasklet.RepeatStatus;
import jakarta.batch.api.BatchProperty;
import jakarta.inject.Inject;
import java.sql.Connection;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/**
 * Runs one statement, which may have parameters such as {@code :before}. In job XML: {@code sqlTasklet}.
 *
 * <p>The rows that it changes count as written. The first row that it returns goes into the step's context, as text.
 */
public final class SqlTasklet extends JdbcTasklet<SqlTasklet> {
    @Inject
    @BatchProperty
    @Nullable
    String sql;

    @Inject
    @BatchProperty
    String repeat = "false";

    /** For job XML. */
    public SqlTasklet() {}

    public static SqlTasklet of(String statement) {
        var tasklet = new SqlTasklet();
        tasklet.sql = statement;
        return tasklet;
    }

    /** Runs the statement again, in a new transaction, until it changes no row. */
    public SqlTasklet repeatUntilDone() {
        repeat = "true";
        return this;
    }

    @Override
    RepeatStatus execute(StepServices step, Connection connection) throws SQLException {
        if (NamedSql.statements(Settings.required("sql", sql)).size() != 1) {
            throw new NightshiftException("sqlTasklet runs one statement. Use scriptTasklet for several.");
        }
        long changed = run(step, connection, NamedSql.parse(Settings.required("sql", sql)));
        return RepeatStatus.continueIf(changed > 0 && Settings.flag("repeat", repeat));
    }
}
