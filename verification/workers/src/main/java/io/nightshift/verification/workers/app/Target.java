package io.nightshift.verification.workers.app;

import io.nightshift.item.ItemWriter;
import io.nightshift.spi.StepServices;
import jakarta.batch.api.BatchProperty;
import jakarta.batch.runtime.context.StepContext;
import jakarta.enterprise.context.Dependent;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import jakarta.transaction.TransactionSynchronizationRegistry;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Inserts numbers with the id of the process that wrote them, and leaves their sum for the {@link Sums.Collector}. */
@Named("target")
@Dependent
public class Target implements ItemWriter<Long> {
    /** The number at whose commit the parameter {@code strike} takes effect. */
    public static final long STRUCK = 25;

    @Inject
    @BatchProperty
    int stream;

    @Inject
    @BatchProperty
    @Nullable
    String key;

    @Inject
    StepContext context;

    @Inject
    TransactionSynchronizationRegistry transactions;

    @Override
    public void write(List<? extends Long> numbers) throws SQLException {
        StepServices step = StepServices.current();
        Map<String, String> parameters = step.parameters().values();
        try (Connection connection = step.dataSource(parameters.get("source")).getConnection();
                PreparedStatement insert = connection.prepareStatement(
                        "insert into target (name, stream, id, pid, key) select ?, ?, unnest(?), ?, md5(?)")) {
            insert.setString(1, parameters.get("name"));
            insert.setInt(2, stream);
            insert.setObject(3, numbers.stream().mapToLong(Long::longValue).toArray());
            insert.setLong(4, ProcessHandle.current().pid());
            insert.setString(5, key);
            insert.executeUpdate();
        }
        long before = context.getPersistentUserData() instanceof Long sum ? sum : 0;
        context.setPersistentUserData(
                before + numbers.stream().mapToLong(Long::longValue).sum());
        if (parameters.containsKey("strike") && stream == 0 && numbers.contains(STRUCK)) {
            Strike.due(step.parameters()).ifPresent(transactions::registerInterposedSynchronization);
        }
        if (numbers.contains(1L)) {
            step.jobContext().put("stream-" + stream, true);
        }
    }
}
