package io.nightshift.jobs.internal.sql;

import io.nightshift.NightshiftException;
import io.nightshift.jobs.internal.mapping.Values;
import java.io.Serializable;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What differs between the databases. */
public interface Dialect {
    static Dialect of(Connection connection) throws SQLException {
        String product = connection.getMetaData().getDatabaseProductName();
        return switch (product) {
            case "PostgreSQL" -> new Postgres();
            case "SQLite" -> new Sqlite();
            default ->
                throw new NightshiftException(
                        "The JDBC artifacts work on PostgreSQL and SQLite, not on " + product + ".");
        };
    }

    /** Why either database refused a row; empty if the failure is not the row's fault. */
    static Optional<String> reason(SQLException failure) {
        Dialect dialect = failure.getSQLState() == null ? new Sqlite() : new Postgres();
        return dialect.objection(failure, List.of()).map(Objection::reason);
    }

    /** An identifier that stands for exactly this name. */
    static String quote(String name) {
        return '"' + name.replace("\"", "\"\"") + '"';
    }

    static String quoteAll(List<String> names) {
        return names.stream().map(Dialect::quote).collect(Collectors.joining(", "));
    }

    /** The tables and views, by each name that they answer to, as quoted SQL. */
    Map<String, String> tables(Connection connection) throws SQLException;

    /**
     * Reads a table from the catalogue.
     *
     * @param sqlName a value of {@link #tables}
     */
    Table describe(Connection connection, String name, String sqlName) throws SQLException;

    /** Keeps other transactions from creating the table until this one ends. */
    default void lockCreation(Connection connection, String name) throws SQLException {}

    /** The quoted name for a new table, after checking that no name will be cut short. */
    default String newTable(Connection connection, String name, List<String> columns) throws SQLException {
        return quote(name);
    }

    /** The statement up to its values, such as {@code insert into t (a, b)}. */
    String insertInto(Table table, String columns);

    /** Binds a converted value, or any Java value. A text takes the type that its place needs. */
    void bind(PreparedStatement statement, int index, @Nullable Object value) throws SQLException;

    /** Readies a query whose values must have the same text on every run. */
    default void prepareReading(PreparedStatement query) throws SQLException {}

    /** Reads one column of the current row. */
    @FunctionalInterface
    interface Getter {
        @Nullable
        Object get(ResultSet row) throws SQLException;
    }

    Getter getter(ResultSetMetaData columns, int index) throws SQLException;

    /** A key's value in a form that a checkpoint can hold and {@link #bind} takes. */
    Serializable key(ResultSet row, int index) throws SQLException;

    /** An expression that orders a table without a key in the same way each time, while it is unchanged. */
    String physicalOrder();

    /**
     * What the database says against a row, if the failure is the row's fault.
     *
     * @param columns those that the statement binds, in order
     */
    Optional<Objection> objection(SQLException failure, List<Column> columns);

    /** A database's refusal of a row, and the columns that it concerns if they are known. */
    record Objection(String reason, List<Column> columns) {
        /** The reason, after the row's values that it concerns. */
        String about(TableRow row) {
            return (columns.isEmpty() ? row.columns() : columns)
                            .stream()
                                    .map(column -> "column '" + column.name() + "' with "
                                            + Values.quoted(
                                                    row.values()[row.columns().indexOf(column)]))
                                    .collect(Collectors.joining(", ", "", ": "))
                    + reason;
        }
    }
}
