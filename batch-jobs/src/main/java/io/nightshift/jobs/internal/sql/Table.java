package io.nightshift.jobs.internal.sql;

import static java.util.Objects.requireNonNull;

import io.nightshift.NightshiftException;
import io.nightshift.jobs.internal.mapping.Header;
import io.nightshift.spi.Names;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * A table or view, as the catalogue describes it.
 *
 * @param keys the sets of columns that are unique, the primary key first
 * @param stored whether it is a table that holds its rows itself
 * @param copyable whether COPY treats it as INSERT does
 * @param defersChecks whether it has constraints that are checked only at the commit
 */
public record Table(
        Dialect dialect,
        String name,
        String sqlName,
        List<Column> columns,
        List<List<String>> keys,
        boolean stored,
        boolean copyable,
        boolean defersChecks) {

    /** The table of exactly this name, or else the only one that differs in letter case. */
    public static Optional<Table> find(Connection connection, String name) throws SQLException {
        Dialect dialect = Dialect.of(connection);
        Map<String, String> tables = dialect.tables(connection);
        List<String> matches = tables.containsKey(name)
                ? List.of(name)
                : tables.keySet().stream().filter(name::equalsIgnoreCase).toList();
        if (matches.size() > 1) {
            throw new NightshiftException(
                    "Table '" + name + "' may be any of " + matches + ". Give its exact spelling.");
        }
        return matches.isEmpty()
                ? Optional.empty()
                : Optional.of(dialect.describe(connection, matches.get(0), requireNonNull(tables.get(matches.get(0)))));
    }

    /**
     * As {@link #find}, but a missing table is an error.
     *
     * @param advice what else the user can do about a missing table, with a leading space
     */
    public static Table require(Connection connection, String name, String advice) throws SQLException {
        Optional<Table> table = find(connection, name);
        if (table.isPresent()) {
            return table.get();
        }
        List<String> known = Dialect.of(connection).tables(connection).keySet().stream()
                .filter(other -> name.contains(".") || !other.contains("."))
                .filter(other -> !other.startsWith("batch_") && !other.contains("schema_history"))
                .toList();
        throw new NightshiftException("There is no table '" + name + "'." + Names.hint(name, known) + advice);
    }

    /** Makes the table with text columns, unless it exists. */
    public static void create(Connection connection, String name, List<String> columns) throws SQLException {
        if (columns.isEmpty()) {
            throw new NightshiftException("Cannot create table '" + name + "': the input names no columns.");
        }
        Dialect dialect = Dialect.of(connection);
        dialect.lockCreation(connection, name);
        if (find(connection, name).isEmpty()) {
            String definitions = columns.stream()
                    .map(column -> Dialect.quote(column) + " text")
                    .collect(Collectors.joining(", "));
            String sql = "create table if not exists " + dialect.newTable(connection, name, columns) + " ("
                    + definitions + ")";
            try (Statement statement = connection.createStatement()) {
                statement.executeUpdate(sql);
            }
        }
    }

    public List<String> columnNames() {
        return columns.stream().map(Column::name).toList();
    }

    /** The column that a user's name stands for. */
    public Column column(String wanted) {
        int index = Header.find(wanted, columnNames());
        if (index < 0) {
            throw new NightshiftException(
                    "Table '" + name + "' has no column '" + wanted + "'." + Names.hint(wanted, columnNames()));
        }
        return columns.get(index);
    }

    /** The first key that tells all rows apart, since none of its columns can be null. */
    public Optional<List<String>> rowKey() {
        return keys.stream()
                .filter(key -> key.stream().allMatch(name -> column(name).required()))
                .findFirst();
    }
}
