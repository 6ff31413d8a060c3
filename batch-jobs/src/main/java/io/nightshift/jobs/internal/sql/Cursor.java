package io.nightshift.jobs.internal.sql;

import static java.util.Objects.requireNonNull;

import io.nightshift.jobs.internal.ReadAhead;
import java.io.Serializable;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An open query on a connection of its own, which is fetched ahead of the step. */
public final class Cursor implements AutoCloseable {
    private final Connection connection;
    private @Nullable PreparedStatement statement;
    private @Nullable CopiedLines lines;
    private @Nullable ReadAhead<Fetched> ahead;
    private boolean inTransaction;

    public Cursor(Connection connection) {
        this.connection = connection;
    }

    public void open(Selection rows, List<Serializable> after, PageSize pages) throws SQLException {
        // Outside a transaction, PostgreSQL's driver fetches all rows at once.
        if (rows.dialect() instanceof Postgres && connection.getAutoCommit()) {
            connection.setAutoCommit(false);
            inTransaction = true;
        }
        statement = rows.rows(connection, after, 0);
        statement.setFetchSize(pages.get());
        ResultSet result = statement.executeQuery();
        ahead = new ReadAhead<>(() -> result.next() ? fetch(rows, result, pages) : null, Fetched::weight);
    }

    /** Has the database write all rows as lines of CSV. Returns false, and opens nothing, if it cannot. */
    public boolean openAsCsv(Selection rows, char separator) throws SQLException {
        lines = CopiedLines.open(connection, rows, separator).orElse(null);
        if (lines != null) {
            ahead = new ReadAhead<>(lines::next, Fetched::weight);
        }
        return lines != null;
    }

    public @Nullable Fetched next() throws Exception {
        return requireNonNull(ahead).next();
    }

    private static Fetched fetch(Selection rows, ResultSet result, PageSize pages) throws SQLException {
        Fetched row = rows.fetch(result);
        if (pages.add(row)) {
            result.setFetchSize(pages.get());
        }
        return row;
    }

    @Override
    public void close() throws SQLException {
        try (connection) {
            if (ahead != null) {
                ahead.close();
            }
            if (lines != null) {
                lines.close();
            }
            if (statement != null) {
                statement.close();
            }
            if (inTransaction && !connection.isClosed()) {
                connection.rollback();
                connection.setAutoCommit(true);
            }
        }
    }
}
