package io.nightshift.benchmark;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.UnaryOperator;

/** Seeded rows. A tenth of the names need quotes, and a twentieth are not ASCII. */
record Customers(int count, long seed) {
    static final String TABLE = """
            create table customer (
                id bigint primary key, name text, email text, amount numeric(12,2), created date, status text)""";

    private static final List<String> COLUMNS = List.of("id", "name", "email", "amount", "created", "status");
    private static final List<String> STATUSES = List.of("NEW", "ACTIVE", "DORMANT", "CLOSED");
    private static final LocalDate FIRST_DAY = LocalDate.of(2015, 1, 1);

    void write(Path file) throws IOException {
        var random = new Random(seed);
        try (var csv = CsvWriter.builder().lineDelimiter(LineDelimiter.LF).build(file)) {
            csv.writeRecord(COLUMNS);
            for (int id = 1; id <= count; id++) {
                csv.writeRecord(row(id, random));
            }
        }
    }

    /** Compares every value in the table with the generated one after a change, and counts the transactions. */
    void verifyStored(Database database, UnaryOperator<List<String>> change, int chunk) throws SQLException {
        var random = new Random(seed);
        try (var connection = database.connect();
                var statement = connection.createStatement()) {
            connection.setAutoCommit(false);
            statement.setFetchSize(10_000);
            var rows = statement.executeQuery("select * from customer order by id");
            int id = 0;
            while (rows.next()) {
                var stored = new ArrayList<String>();
                for (String column : COLUMNS) {
                    stored.add(rows.getString(column));
                }
                List<String> expected = change.apply(row(++id, random));
                if (!stored.equals(expected)) {
                    throw new IllegalStateException("Expected the row " + expected + ", found " + stored);
                }
            }
            if (id != count) {
                throw new IllegalStateException("Expected " + count + " rows, found " + id);
            }
        }
        long transactions = Long.parseLong(database.value("select count(distinct xmin::text) from customer"));
        long chunks = (count + (long) chunk - 1) / chunk;
        if (transactions < chunks) {
            throw new IllegalStateException(chunks + " chunks were stored in only " + transactions + " transactions");
        }
    }

    private static List<String> row(int id, Random random) {
        String name = switch (random.nextInt(20)) {
            case 0 -> "Member, number " + id;
            case 1 -> "Member \"" + id + "\" Ltd";
            case 2 -> "회원 " + id;
            default -> "Member " + id;
        };
        return List.of(
                Integer.toString(id),
                name,
                "member" + id + "@example.com",
                BigDecimal.valueOf(random.nextInt(100_000_000), 2).toPlainString(),
                FIRST_DAY.plusDays(random.nextInt(4000)).toString(),
                STATUSES.get(random.nextInt(STATUSES.size())));
    }
}
