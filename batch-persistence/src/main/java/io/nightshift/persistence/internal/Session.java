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
record Session(Connection connection, Database database, StorableText text, List<BoundSql> waiting) {
    Session(Connection connection, Database database, StorableText text) {
        this(connection, database, text, new ArrayList<>());
    }

    /** Makes a value of the result's current row. */
    interface RowReader<T> {
        T read(Row row) throws SQLException;
    }

    /** The rows of a query, or of a change that has a {@code returning} clause. */
    <T> List<T> query(RowReader<T> reader, String sql, @Nullable Object... arguments) {
        try (PreparedStatement statement = send(sql, arguments);
                ResultSet result = statement.getResultSet()) {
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
        try (PreparedStatement statement = send(sql, arguments)) {
            return statement.getUpdateCount();
        } catch (SQLException e) {
            throw failed(e);
        }
    }

    /** In a transaction, runs a statement whose result is not needed, at the latest ahead of the next or of {@link #commit}. */
    void soon(String sql, @Nullable Object... arguments) {
        if (database.takesSeveralStatements()) {
            waiting.add(BoundSql.of(sql, arguments));
        } else {
            execute(sql, arguments);
        }
    }

    /** Runs what {@link #soon} has put off. */
    void catchUp() {
        if (!waiting.isEmpty()) {
            BoundSql last = waiting.remove(waiting.size() - 1);
            execute(last.sql(), last.values().toArray());
        }
    }

    void commit() throws SQLException {
        if (!waiting.isEmpty()) {
            // The driver then has nothing left to send.
            execute("commit");
        }
        connection.commit();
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

    /** Sends the statement behind those that wait, and leaves it at its own result. */
    private PreparedStatement send(String sql, @Nullable Object[] arguments) throws SQLException {
        BoundSql all = BoundSql.of(sql, arguments);
        int ahead = waiting.size();
        while (!waiting.isEmpty()) {
            all = waiting.remove(waiting.size() - 1).then(all);
        }
        PreparedStatement statement = connection.prepareStatement(all.sql());
        try {
            for (int i = 0; i < all.values().size(); i++) {
                statement.setObject(i + 1, storable(all.values().get(i)));
            }
            statement.execute();
            for (int i = 0; i < ahead; i++) {
                statement.getMoreResults();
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
