package io.nightshift.benchmark.floor;

import java.sql.Connection;
import java.sql.SQLException;

/** The least that records a run: a row, its checkpoint and its end. */
final class Run {
    private final Connection connection;
    private final int id;

    Run(Connection connection) throws SQLException {
        this.connection = connection;
        try (var insert = connection.prepareStatement("insert into floor_run (began) values (now()) returning id");
                var row = insert.executeQuery()) {
            row.next();
            id = row.getInt(1);
        }
        connection.commit();
    }

    void commit(long items) throws SQLException {
        try (var update = connection.prepareStatement("update floor_run set items = ? where id = ?")) {
            update.setLong(1, items);
            update.setInt(2, id);
            update.executeUpdate();
        }
        connection.commit();
    }

    void end() throws SQLException {
        try (var update = connection.prepareStatement("update floor_run set ended = clock_timestamp() where id = ?")) {
            update.setInt(1, id);
            update.executeUpdate();
        }
        connection.commit();
    }
}
