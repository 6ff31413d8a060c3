package io.nightshift.jobs.jdbc;

import io.nightshift.NightshiftException;
import io.nightshift.jobs.internal.Settings;
import io.nightshift.jobs.internal.sql.NamedSql;
import io.nightshift.jobs.internal.sql.Queries;
import io.nightshift.spi.StepServices;
import io.nightshift.tasklet.RepeatStatus;
import jakarta.batch.api.BatchProperty;
import jakarta.inject.Inject;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Calls a stored procedure or function on PostgreSQL. In job XML: {@code procedureTasklet}.
 *
 * <p>Each argument names a parameter, or is {@code null}, as for an OUT argument. What the routine returns goes into
 * the step's context, as text. It must not commit by itself.
 */
public final class ProcedureTasklet extends JdbcTasklet<ProcedureTasklet> {
    private static final String ROUTINES =
            "select distinct case prokind when 'p' then 'call ' else 'select * from ' end"
                    + " || format('%I.%I', nspname, proname) from pg_proc p join pg_namespace n on n.oid = pronamespace"
                    + " where (lower(proname) = lower(?) and pg_function_is_visible(p.oid))"
                    + " or lower(nspname || '.' || proname) = lower(?)";

    @Inject
    @BatchProperty
    @Nullable
    String procedure;

    @Inject
    @BatchProperty
    @Nullable
    String arguments;

    /** For job XML. */
    public ProcedureTasklet() {}

    public static ProcedureTasklet of(String name, String... arguments) {
        var tasklet = new ProcedureTasklet();
        tasklet.procedure = name;
        tasklet.arguments = String.join(",", arguments);
        return tasklet;
    }

    @Override
    RepeatStatus execute(StepServices step, Connection connection) throws SQLException {
        String name = Settings.required("procedure", procedure);
        if (!connection.getMetaData().supportsStoredProcedures()) {
            throw new NightshiftException("This database has no stored procedures. Use sqlTasklet or scriptTasklet.");
        }
        List<String> calls = Queries.list(connection, ROUTINES, row -> row.getString(1), name, name);
        if (calls.size() != 1) {
            throw new NightshiftException(
                    calls.isEmpty()
                            ? "There is no procedure or function '" + name + "'."
                            : "Several routines are named '" + name
                                    + "'. Give its schema, or call it with sqlTasklet.");
        }
        List<String> given = Settings.list(arguments);
        String list = given.stream()
                .map(argument -> argument.equals("null") ? "null" : "?")
                .collect(Collectors.joining(", ", "(", ")"));
        run(
                step,
                connection,
                new NamedSql(
                        calls.get(0) + list,
                        given.stream()
                                .filter(argument -> !argument.equals("null"))
                                .toList()));
        return RepeatStatus.FINISHED;
    }
}
