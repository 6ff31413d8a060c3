package io.nightshift.benchmark;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** A CSV file goes into an empty table, with one commit per chunk. */
record Load(String name, Checkout checkout, CustomerFile file, int chunk, boolean alsoPartitioned) implements Workload {
    @Override
    public String title() {
        return String.format(
                Locale.ROOT, "%s (%,d rows, chunk %d)", name, file.rows().count(), chunk);
    }

    @Override
    public List<Contender> contenders() {
        String input = "input=" + file.path();
        String size = "chunk=" + chunk;
        var nightshift = new NightshiftContender(checkout, "import-csv", input, "table=customer", size);
        var spring = new SpringContender(checkout, false, "load", input, size);
        var contenders = new ArrayList<Contender>(List.of(nightshift, spring, spring.withSameFlags()));
        if (alsoPartitioned) {
            contenders.add(nightshift.variant("2 partitions", "partitions=2"));
            contenders.add(spring.variant("2 partitions", "partitions=2"));
        }
        List<String> arguments = List.of("load", file.path().toString(), Integer.toString(chunk));
        contenders.add(new JberetContender(checkout, arguments));
        contenders.add(new FloorContender(checkout, arguments));
        return contenders;
    }

    @Override
    public void prepare(Database database) throws SQLException {
        database.execute(Customers.TABLE);
    }

    @Override
    public void verify(Database database, String output) throws SQLException {
        file.rows().verifyStored(database, row -> row, chunk);
        database.execute("drop table customer");
    }
}
