package io.nightshift.testkit;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A test's own connection, outside the runtime's pool and transactions. Thread-safe. */
final class Sql implements AutoCloseable {

    private final Connection connection;

    Sql(String url) {
        try {
            connection = DriverManager.getConnection(url);
        } catch (SQLException e) {
            throw failed("connect", e);
        }
    }

    static String quoted(String identifier) {
        return '"' + identifier.replace("\"", "\"\"") + '"';
    }

    synchronized void execute(String script) {
        try (var statement = connection.createStatement()) {
            statement.executeUpdate(script);
        } catch (SQLException e) {
            throw failed(script, e);
        }
    }

    /** Each value as text, or null; with {@code generatedKeys} false, without the columns that the database numbers. */
    synchronized List<List<@Nullable String>> rows(String query, boolean generatedKeys) {
        try (var statement = connection.createStatement();
                var result = statement.executeQuery(query)) {
            var columns = new ArrayList<Integer>();
            for (int i = 1; i <= result.getMetaData().getColumnCount(); i++) {
                if (generatedKeys || !result.getMetaData().isAutoIncrement(i)) {
                    columns.add(i);
                }
            }
            var rows = new ArrayList<List<@Nullable String>>();
            while (result.next()) {
                var row = new ArrayList<@Nullable String>();
                for (int column : columns) {
                    row.add(
                            result.getObject(column) instanceof byte[] bytes
                                    ? HexFormat.of().formatHex(bytes)
                                    : result.getString(column));
                }
                rows.add(row);
            }
            return rows;
        } catch (SQLException e) {
            throw failed(query, e);
        }
    }

    /** Each row as its values joined by {@code |}. */
    List<String> lines(String query) {
        return rows(query, true).stream().map(row -> String.join("|", row)).toList();
    }

    @Override
    public synchronized void close() {
        try {
            connection.close();
        } catch (SQLException e) {
            throw failed("close", e);
        }
    }

    private static IllegalStateException failed(String what, SQLException e) {
        return new IllegalStateException(e.getMessage() + "\nIn: " + what, e);
    }
}
