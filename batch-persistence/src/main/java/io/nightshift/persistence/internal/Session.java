package io.nightshift.persistence.internal;

import jakarta.persistence.PersistenceException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Runs SQL on one connection. Parameters are written {@code ?1}, {@code ?2} and so on, or all as a bare {@code ?}; a
 * statement may hold no other question mark. A failure is a {@link PersistenceException}, as it is for {@link Entities}.
 */
record Session(Connection connection, Database database, StorableText text) {
    /** Makes a value of the result's current row. */
    interface RowReader<T> {
        T read(Row row) throws SQLException;
    }

    /** The rows of a query, or of a change that has a {@code returning} clause. */
    <T> List<T> query(RowReader<T> reader, String sql, @Nullable Object... arguments) {
        try (PreparedStatement statement = prepare(sql, arguments);
                ResultSet result = statement.executeQuery()) {
            var row = new Row(result, database);
            var values = new ArrayList<T>();
            while (result.next()) {
                values.add(reader.read(row));
            }
            return values;
        } catch (SQLException e) {
            throw failed(e);
        }
    }

    /** The row of a statement that yields at most one. */
    <T> Optional<T> one(RowReader<T> reader, String sql, @Nullable Object... arguments) {
        List<T> values = query(reader, sql, arguments);
        return values.isEmpty() ? Optional.empty() : Optional.of(values.get(0));
    }

    /** Rows whose values {@link Columns} reads. */
    List<Object[]> rows(String sql, @Nullable Object... arguments) {
        return query(Row::values, sql, arguments);
    }

    int execute(String sql, @Nullable Object... arguments) {
        try (PreparedStatement statement = prepare(sql, arguments)) {
            return statement.executeUpdate();
        } catch (SQLException e) {
            throw failed(e);
        }
    }

    ExecutionRows executions() {
        return new ExecutionRows(this);
    }

    StepRows steps() {
        return new StepRows(this);
    }

    String table(String name) {
        return database.table(name);
    }

    static PersistenceException failed(SQLException cause) {
        return new PersistenceException(cause.getMessage(), cause);
    }

    private PreparedStatement prepare(String sql, @Nullable Object[] arguments) throws SQLException {
        var bare = new StringBuilder(sql.length());
        var bound = new ArrayList<@Nullable Object>();
        int from = 0;
        for (int mark = sql.indexOf('?'); mark >= 0; mark = sql.indexOf('?', from)) {
            bare.append(sql, from, mark + 1);
            from = mark + 1;
            while (from < sql.length() && Character.isDigit(sql.charAt(from))) {
                from++;
            }
            bound.add(arguments[from == mark + 1 ? bound.size() : Integer.parseInt(sql, mark + 1, from, 10) - 1]);
        }
        PreparedStatement statement =
                connection.prepareStatement(bare.append(sql, from, sql.length()).toString());
        try {
            for (int i = 0; i < bound.size(); i++) {
                statement.setObject(i + 1, storable(bound.get(i)));
            }
            return statement;
        } catch (SQLException | RuntimeException e) {
            statement.close();
            throw e;
        }
    }

    private @Nullable Object storable(@Nullable Object value) {
        if (value instanceof Instant time) {
            return database.storable(time);
        }
        return value instanceof Enum<?> constant ? constant.name() : value;
    }
}
