package io.nightshift.benchmark;

import java.io.IOException;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;

/** Every row is read as a JPA entity, gets a fee and a new status, and is written back. */
record Entities(Checkout checkout, CustomerFile file, int chunk) implements Workload {
    @Override
    public String title() {
        return String.format(
                Locale.ROOT, "entities (%,d, chunk %d)", file.rows().count(), chunk);
    }

    @Override
    public List<Contender> contenders() {
        String size = "chunk=" + chunk;
        var spring = new SpringContender(checkout, true, "entities", size);
        return List.of(
                new NightshiftContender(checkout, "billing", size).withApplication("nightshift-jpa"),
                spring,
                spring.withSameFlags(),
                spring.variant("hand-written prefetch", "prefetch=true"),
                new FloorContender(checkout, List.of("entities", Integer.toString(chunk))));
    }

    @Override
    public void prepare(Database database) throws IOException, SQLException {
        file.store(database);
    }

    @Override
    public void verify(Database database, String output) throws SQLException {
        file.rows().verifyStored(database, Entities::billed, chunk);
        database.execute("drop table customer");
    }

    private static List<String> billed(List<String> row) {
        String amount = new BigDecimal(row.get(3)).add(BigDecimal.ONE).toPlainString();
        return List.of(row.get(0), row.get(1), row.get(2), amount, row.get(4), "BILLED");
    }
}
