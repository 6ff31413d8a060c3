package io.nightshift.benchmark;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** A CSV file goes into an empty table, with one commit per chunk. */
record Load(Checkout checkout, Customers customers, Path file, int chunk) implements Workload {
    static Load generate(Checkout checkout, Customers customers, int chunk) throws IOException {
        Path file = checkout.scratch().resolve("customers.csv");
        customers.write(file);
        return new Load(checkout, customers, file, chunk);
    }

    @Override
    public String title() {
        return String.format(Locale.ROOT, "load (%,d rows, chunk %d)", customers.count(), chunk);
    }

    @Override
    public List<Contender> contenders() {
        String input = "input=" + file;
        String size = "chunk=" + chunk;
        var contenders = new ArrayList<Contender>();
        contenders.add(new NightshiftContender(checkout, "import-csv", List.of(input, "table=customer", size)));
        SpringContender.both(checkout, false, "load", input, size).forEach(contenders::add);
        contenders.add(new FloorContender(checkout, List.of("load", file.toString(), Integer.toString(chunk))));
        return contenders;
    }

    @Override
    public void reset(Database database) throws SQLException {
        database.execute("drop table if exists customer", Customers.TABLE);
    }

    @Override
    public void verify(Database database, String output) throws SQLException {
        customers.verifyStored(database);
        long transactions = Long.parseLong(database.value("select count(distinct xmin::text) from customer"));
        long chunks = (customers.count() + (long) chunk - 1) / chunk;
        if (transactions < chunks) {
            throw new IllegalStateException(chunks + " chunks were stored in only " + transactions + " transactions");
        }
    }
}
