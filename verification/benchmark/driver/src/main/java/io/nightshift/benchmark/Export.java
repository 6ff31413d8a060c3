package io.nightshift.benchmark;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;

/** A table goes into a CSV file in key order, with one checkpoint per chunk. */
record Export(Checkout checkout, CustomerFile file, int chunk) implements Workload {
    @Override
    public String title() {
        return String.format(
                Locale.ROOT, "export (%,d rows, chunk %d)", file.rows().count(), chunk);
    }

    @Override
    public List<Contender> contenders() {
        String output = "output=" + exported();
        String size = "chunk=" + chunk;
        var spring = new SpringContender(checkout, false, "export", output, size);
        return List.of(
                new NightshiftContender(checkout, "export-csv", output, "table=customer", size),
                spring,
                spring.withSameFlags(),
                new FloorContender(checkout, List.of("export", exported().toString(), Integer.toString(chunk))));
    }

    @Override
    public void prepare(Database database) throws IOException, SQLException {
        Files.deleteIfExists(exported());
        if (database.value("select to_regclass('customer') is null").equals("t")) {
            file.store(database);
        }
    }

    @Override
    public void verify(Database database, String output) throws IOException {
        long difference = Files.mismatch(file.path(), exported());
        if (difference >= 0) {
            throw new IllegalStateException(exported() + " differs from " + file.path() + " at byte " + difference);
        }
        Files.delete(exported());
    }

    private Path exported() {
        return checkout.scratch().resolve("exported.csv");
    }
}
