package io.nightshift.benchmark.floor;

import de.siegmar.fastcsv.reader.CsvReader;
import java.io.BufferedOutputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import org.postgresql.PGConnection;

/**
 * Runs {@code URL load FILE CHUNK}, {@code URL export FILE CHUNK}, {@code URL entities CHUNK} or
 * {@code URL launches COUNT}, with one checkpoint UPDATE and one commit per chunk.
 */
public final class Floor {
    private Floor() {}

    public static void main(String[] args) throws IOException, SQLException {
        try (var connection = DriverManager.getConnection(args[0])) {
            connection.setAutoCommit(false);
            int number = Integer.parseInt(args[args.length - 1]);
            switch (args[1]) {
                case "load" -> load(connection, Path.of(args[2]), number);
                case "export" -> export(connection, args[0], Path.of(args[2]), number);
                case "entities" -> bill(connection, number);
                case "launches" -> launch(connection, number);
                default -> throw new IllegalArgumentException("Unknown workload " + args[1]);
            }
        }
    }

    private static void launch(Connection connection, int count) throws SQLException {
        for (int i = 0; i < count; i++) {
            var run = new Run(connection);
            System.out.println("Hello");
            run.end();
        }
    }

    private static void load(Connection connection, Path file, int chunk) throws IOException, SQLException {
        var run = new Run(connection);
        var copy = new CustomerCopy();
        long items = 0;
        try (var records = CsvReader.builder().ofCsvRecord(file)) {
            records.skipLines(1);
            for (var record : records) {
                copy.add(record);
                if (++items % chunk == 0) {
                    copy.send(connection);
                    run.commit(items);
                }
            }
        }
        copy.send(connection);
        run.end();
    }

    /** The server writes the CSV. Each chunk is on disk before its checkpoint, as a restart would need it. */
    private static void export(Connection connection, String url, Path file, int chunk)
            throws IOException, SQLException {
        var run = new Run(connection);
        try (var reading = DriverManager.getConnection(url);
                var disk = new FileOutputStream(file.toFile());
                var out = new BufferedOutputStream(disk, 1 << 20)) {
            var copy = reading.unwrap(PGConnection.class)
                    .getCopyAPI()
                    .copyOut("copy (select * from customer order by id) to stdout csv header");
            long items = 0;
            for (byte[] line = copy.readFromCopy(); line != null; line = copy.readFromCopy()) {
                out.write(line);
                if (++items % chunk == 0) {
                    out.flush();
                    disk.getChannel().force(false);
                    run.commit(items);
                }
            }
            out.flush();
            disk.getChannel().force(false);
        }
        run.end();
    }

    /** Reads each page, changes it in Java, and writes it back with one statement. */
    private static void bill(Connection connection, int chunk) throws SQLException {
        var run = new Run(connection);
        try (var page = connection.prepareStatement("select * from customer where id > ? order by id limit " + chunk);
                var update = connection.prepareStatement("update customer c set amount = v.amount, status = 'BILLED'"
                        + " from unnest(?::bigint[], ?::numeric[]) v (id, amount) where c.id = v.id")) {
            for (long last = 0; ; run.commit(last)) {
                var ids = new ArrayList<Long>();
                var amounts = new ArrayList<BigDecimal>();
                page.setLong(1, last);
                try (var rows = page.executeQuery()) {
                    while (rows.next()) {
                        last = rows.getLong("id");
                        ids.add(last);
                        amounts.add(rows.getBigDecimal("amount").add(BigDecimal.ONE));
                    }
                }
                if (ids.isEmpty()) {
                    break;
                }
                update.setArray(1, connection.createArrayOf("int8", ids.toArray(Long[]::new)));
                update.setArray(2, connection.createArrayOf("numeric", amounts.toArray(BigDecimal[]::new)));
                update.executeUpdate();
            }
        }
        run.end();
    }
}
