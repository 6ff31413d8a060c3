package io.nightshift.jobs.internal.sql;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyIn;

/** Sends rows by COPY, in pieces, so that the server parses one while the next is encoded. */
final class PostgresCopy {
    private static final int PIECE = 16 * 1024;

    private final String sql;
    private final CopyData data;

    PostgresCopy(Table table, List<Column> columns) {
        data = new CopyData(columns);
        sql = "copy " + table.sqlName() + " ("
                + Dialect.quoteAll(columns.stream().map(Column::name).toList()) + ") from stdin (format "
                + data.format() + ")";
    }

    /** False where a server's pool hides the driver's own connection. */
    static boolean isPossible(Connection connection) throws SQLException {
        return connection.isWrapperFor(PGConnection.class);
    }

    void write(Connection connection, List<TableRow> rows) throws SQLException {
        CopyIn copy = connection.unwrap(PGConnection.class).getCopyAPI().copyIn(sql);
        try {
            data.begin();
            for (TableRow row : rows) {
                data.row(row.values());
                if (data.buffer().position() >= PIECE) {
                    send(copy);
                    copy.flushCopy();
                }
            }
            data.end();
            send(copy);
            copy.endCopy();
        } catch (SQLException | RuntimeException | Error e) {
            cancel(copy, e);
            throw e;
        }
    }

    private void send(CopyIn copy) throws SQLException {
        copy.writeToCopy(data.buffer().array(), 0, data.buffer().position());
        data.buffer().clear();
    }

    private static void cancel(CopyIn copy, Throwable cause) {
        try {
            if (copy.isActive()) {
                copy.cancelCopy();
            }
        } catch (SQLException e) {
            cause.addSuppressed(e);
        }
    }
}
