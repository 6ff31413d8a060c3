package io.nightshift.verification.app;

import io.nightshift.item.ItemWriter;
import io.nightshift.spi.StepServices;
import jakarta.batch.api.BatchProperty;
import jakarta.enterprise.context.Dependent;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import jakarta.transaction.Synchronization;
import jakarta.transaction.TransactionSynchronizationRegistry;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Inserts rows. The parameter {@code halt}, such as {@code before:35} or {@code after:35}, kills the JVM at that row's commit. */
@Named("target")
@Dependent
public class Target implements ItemWriter<Sequence.Row> {
    /** The exit code of a halted JVM. */
    public static final int HALTED = 99;

    @Inject
    @BatchProperty(name = "data-source")
    @Nullable
    String dataSource;

    @Inject
    TransactionSynchronizationRegistry transactions;

    @Override
    public void write(List<? extends Sequence.Row> rows) throws SQLException {
        StepServices step = StepServices.current();
        String halt = step.parameters().values().getOrDefault("halt", "");
        try (Connection connection = step.dataSource(dataSource).getConnection();
                PreparedStatement insert =
                        connection.prepareStatement("insert into target (stream, id) values (?, ?)")) {
            for (Sequence.Row row : rows) {
                insert.setInt(1, row.stream());
                insert.setLong(2, row.id());
                insert.addBatch();
                if (halt.endsWith(":" + row.id())) {
                    transactions.registerInterposedSynchronization(new Halt(halt.startsWith("before")));
                }
            }
            insert.executeBatch();
        }
    }

    /** "Before" is after the checkpoint's UPDATE, and after the commit to an extra data source. */
    private record Halt(boolean before) implements Synchronization {
        @Override
        public void beforeCompletion() {
            if (before) {
                Runtime.getRuntime().halt(HALTED);
            }
        }

        @Override
        public void afterCompletion(int status) {
            Runtime.getRuntime().halt(HALTED);
        }
    }
}
