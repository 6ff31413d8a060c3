package io.nightshift.benchmark;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import org.postgresql.PGConnection;

/** Generated customers, as CSV. */
record CustomerFile(Customers rows, Path path) {
    static CustomerFile generate(Checkout checkout, int count, long seed) throws IOException {
        var file =
                new CustomerFile(new Customers(count, seed), checkout.scratch().resolve("customers.csv"));
        file.rows().write(file.path());
        return file;
    }

    /** Makes the table and fills it, leaving nothing for autovacuum to do. */
    void store(Database database) throws IOException, SQLException {
        database.execute(Customers.TABLE);
        try (var connection = database.connect();
                InputStream csv = Files.newInputStream(path)) {
            connection.unwrap(PGConnection.class).getCopyAPI().copyIn("copy customer from stdin csv header", csv);
        }
        database.execute("vacuum freeze analyze customer");
    }
}
