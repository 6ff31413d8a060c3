package io.nightshift.se.internal.updates;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * {@code update t set a=?,b=? where id=?} for many rows at once. It counts only if each row changes exactly one row of
 * the table. Anything else is undone and left to the plain statement, so errors and stale versions show as ever.
 */
final class JoinedUpdate {
    private static final int FEWEST_ROWS = 16;
    private static final int MOST_ROWS = 100;
    private static final int MOST_PARAMETERS = 10_000;
    /** The states that a second try would only repeat or override: connection, resources, lock, cancel. */
    private static final String CIRCUMSTANCES = "(08|53|55|57)...";

    private static final String NAME = "(?:\\w++|\"[^\"'?\\\\]++\")";
    private static final Pattern COLUMN = Pattern.compile("(" + NAME + ")=\\?");
    private static final Pattern SHAPE = Pattern.compile(
            "update (@(?:\\.@)?) set (@=\\?(?:,@=\\?)*+) where (@=\\?(?: and @=\\?)*+)".replace("@", NAME));

    private final String table;
    private final List<String> changed;
    private final List<String> compared;
    private final String begin;
    private final int slice;
    private final String sql;
    private volatile boolean refused;

    private JoinedUpdate(String table, List<String> changed, List<String> compared) {
        this.table = table;
        this.changed = changed;
        this.compared = compared;
        this.begin = beginSql();
        this.slice = Math.clamp(MOST_PARAMETERS / width(), 1, MOST_ROWS);
        this.sql = sql();
    }

    /** Empty for a statement of another shape. */
    static Optional<JoinedUpdate> of(String sql) {
        Matcher parts = SHAPE.matcher(sql);
        return parts.matches()
                ? Optional.of(new JoinedUpdate(parts.group(1), columns(parts.group(2)), columns(parts.group(3))))
                : Optional.empty();
    }

    private static List<String> columns(String clause) {
        return COLUMN.matcher(clause).results().map(column -> column.group(1)).toList();
    }

    /** The parameters of one row. */
    int width() {
        return changed.size() + compared.size();
    }

    /**
     * Sets the savepoint, and finds a row if nothing in the database could tell one statement from many: the table is an
     * ordinary one, searched by its primary key, without rules, policies or triggers, but for those of foreign keys to
     * a primary key. It has no parameters, with which PostgreSQL would plan it anew each time.
     */
    private String beginSql() {
        String keys = compared.stream()
                .filter(column -> !changed.contains(column))
                .map(name ->
                        name.startsWith("\"") ? name.replace('"', '\'') : "'" + name.toLowerCase(Locale.ROOT) + "'")
                .collect(joining(","));
        return """
                savepoint nightshift_updates;
                select from pg_class c
                where c.oid = to_regclass('%s') and relkind = 'r' and not (relhasrules or relrowsecurity or relhassubclass)
                  and not exists (select from pg_trigger t where tgrelid = c.oid and not (tgisinternal
                    and exists (select from pg_index where indexrelid = t.tgconstrindid and indisprimary)))
                  and exists (select from pg_index where indrelid = c.oid and indisprimary and indkey::int2[] <@ array(
                    select attnum from pg_attribute where attrelid = c.oid and attname = any (array[%s]::name[])))""".formatted(table, keys);
    }

    /**
     * The first row, of nulls, matches nothing and gives its type to each parameter that has none. The limit hides the
     * number of rows from the planner, which would otherwise scan a table of middling size for each statement.
     */
    private String sql() {
        String types = Stream.concat(changed.stream(), compared.stream())
                .map(column -> "(null::" + table + ")." + column)
                .collect(joining(",", "(", ")"));
        String row = ",(" + String.join(",", Collections.nCopies(width(), "?")) + ")";
        return "update " + table + " t set "
                + IntStream.range(0, changed.size())
                        .mapToObj(i -> changed.get(i) + "=v.column" + (i + 1))
                        .collect(joining(","))
                + " from (values " + types + row.repeat(slice) + " limit (select " + (slice + 1) + ")) v where "
                + IntStream.range(0, compared.size())
                        .mapToObj(i -> "t." + compared.get(i) + "=v.column" + (changed.size() + i + 1))
                        .collect(joining(" and "));
    }

    /** Returns false, having changed nothing, if the rows are to go through the plain statement. */
    boolean execute(Connection connection, List<List<Parameter>> rows, int timeoutSeconds) throws SQLException {
        if (refused || rows.size() < FEWEST_ROWS || connection.getAutoCommit()) {
            return false;
        }
        Optional<List<List<Parameter>>> alike = withOneTypePerColumn(rows);
        if (alike.isEmpty()) {
            return false;
        }
        boolean done = begin(connection) && changesEach(connection, alike.get(), timeoutSeconds);
        try (Statement end = connection.createStatement()) {
            end.execute((done ? "" : "rollback to nightshift_updates; ") + "release nightshift_updates");
        }
        return done;
    }

    /**
     * PostgreSQL converts a column of VALUES to one type, so a value must not depend on its neighbours: a {@code float}
     * beside a null of the type {@code double} would be widened. Empty if the values themselves differ in type.
     */
    private Optional<List<List<Parameter>>> withOneTypePerColumn(List<List<Parameter>> rows) {
        List<List<Parameter>> alike =
                rows.stream().<List<Parameter>>map(ArrayList::new).toList();
        for (int column = 0; column < width(); column++) {
            Class<?> common = null;
            for (List<Parameter> row : rows) {
                Class<?> type = row.get(column).type();
                if (common == null) {
                    common = type;
                } else if (type != null && type != common) {
                    return Optional.empty();
                }
            }
            for (List<Parameter> row : alike) {
                if (common != null && row.get(column).type() == null) {
                    row.set(column, Parameter.nullAmong(common));
                }
            }
        }
        return Optional.of(alike);
    }

    private boolean begin(Connection connection) throws SQLException {
        try (PreparedStatement statement = connection.prepareStatement(begin)) {
            statement.execute();
            statement.getMoreResults();
            try (ResultSet fit = statement.getResultSet()) {
                return fit.next();
            }
        }
    }

    private boolean changesEach(Connection connection, List<List<Parameter>> rows, int timeoutSeconds)
            throws SQLException {
        try (PreparedStatement statement = connection.prepareStatement(sql)) {
            statement.setQueryTimeout(timeoutSeconds);
            for (int from = 0; from < rows.size(); from += slice) {
                for (int i = 0; i < slice; i++) {
                    // The last row fills up the last statement, which changes it once.
                    bind(statement, i * width(), rows.get(Math.min(from + i, rows.size() - 1)));
                }
                statement.addBatch();
            }
            return Arrays.stream(statement.executeBatch()).sum() == rows.size();
        } catch (SQLException e) {
            String state = String.valueOf(e.getSQLState());
            if (state.matches(CIRCUMSTANCES)) {
                // The batch's own exception quotes all rows of the statement.
                throw requireNonNullElse(e.getNextException(), e);
            }
            // Class 42, such as types that do not go together, would come again with every batch.
            refused = state.startsWith("42");
            return false;
        }
    }

    static void bind(PreparedStatement statement, int offset, List<Parameter> row) throws SQLException {
        for (int i = 0; i < row.size(); i++) {
            row.get(i).setter().set(statement, offset + i + 1);
        }
    }
}
