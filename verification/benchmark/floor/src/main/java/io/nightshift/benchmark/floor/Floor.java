package io.nightshift.benchmark.floor;

import de.siegmar.fastcsv.reader.CsvReader;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;

/** Runs {@code URL hello} or {@code URL load FILE CHUNK}, with one checkpoint UPDATE and one commit per chunk. */
public final class Floor {
    private final Connection connection;
    private final PreparedStatement checkpoint;

    private Floor(Connection connection, PreparedStatement checkpoint) {
        this.connection = connection;
        this.checkpoint = checkpoint;
    }

    public static void main(String[] args) throws IOException, SQLException {
        try (var connection = DriverManager.getConnection(args[0]);
                var checkpoint = connection.prepareStatement("update floor_checkpoint set items = ?")) {
            connection.setAutoCommit(false);
            var floor = new Floor(connection, checkpoint);
            switch (args[1]) {
                case "hello" -> floor.hello();
                case "load" -> floor.load(Path.of(args[2]), Integer.parseInt(args[3]));
                default -> throw new IllegalArgumentException("Unknown workload " + args[1]);
            }
        }
    }

    private void hello() throws SQLException {
        System.out.println("Hello");
        commit(0);
    }

    private void load(Path file, int chunk) throws IOException, SQLException {
        var copy = new CustomerCopy();
        long items = 0;
        try (var records = CsvReader.builder().ofCsvRecord(file)) {
            records.skipLines(1);
            for (var record : records) {
                copy.add(record);
                if (++items % chunk == 0) {
                    copy.send(connection);
                    commit(items);
                }
            }
        }
        copy.send(connection);
        commit(items);
    }

    private void commit(long items) throws SQLException {
        checkpoint.setLong(1, items);
        checkpoint.executeUpdate();
        connection.commit();
    }
}
