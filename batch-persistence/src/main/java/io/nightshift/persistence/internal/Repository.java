package io.nightshift.persistence.internal;

import jakarta.persistence.EntityManagerFactory;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import javax.sql.DataSource;

/**
 * The job repository. Its own transactions are local ones, apart from any JTA transaction of the caller.
 *
 * <p>JPA entities are its model for reading history. Changes are SQL, most of them one fenced statement, so a job can
 * be launched, run and ended without waiting for a JPA provider to start.
 */
public final class Repository {
    /** The classes of the repository's persistence unit. */
    public static final List<Class<?>> ENTITIES = List.of(
            JobInstanceEntity.class,
            JobExecutionEntity.class,
            ParameterEntity.class,
            StepExecutionEntity.class,
            FailureEntity.class);

    private final Sessions sessions;
    private final Owner owner;
    private final ExecutionStore executions;

    /**
     * Opens a repository whose schema is current.
     *
     * @param unit a persistence unit of {@link #ENTITIES}, asked for only when history is read
     * @param dataSource the unit's database, outside JTA
     */
    public Repository(Supplier<EntityManagerFactory> unit, DataSource dataSource, Database database, Owner owner)
            throws SQLException {
        try (Connection connection = dataSource.getConnection()) {
            this.sessions =
                    new Sessions(dataSource, unit, database, new StorableText(!database.storesUnicode(connection)));
        }
        this.owner = owner;
        this.executions = new ExecutionStore(sessions);
    }

    /** Decides on a launch and records it, all in one transaction. */
    public <T> T launch(Function<LaunchTransaction, T> decision) {
        var claimed = new ArrayList<Long>();
        try {
            return sessions.write(session -> decision.apply(new LaunchTransaction(session, owner, claimed)));
        } catch (RuntimeException | Error e) {
            claimed.forEach(sessions.database()::release);
            throw e;
        }
    }

    /** Reads what a launch would, without a transaction or a lock. */
    public <T> T peek(Function<LaunchTransaction, T> question) {
        return sessions.read(session -> question.apply(new LaunchTransaction(session, owner, List.of())));
    }

    public InstanceStore instances() {
        return new InstanceStore(sessions);
    }

    public ExecutionStore executions() {
        return executions;
    }

    public StepStore steps() {
        return new StepStore(sessions, null);
    }

    public CheckpointStore checkpoints() {
        return new CheckpointStore(sessions.database(), sessions.text());
    }

    public OperatingStores operating() {
        return new OperatingStores(sessions);
    }

    public History history() {
        return new History(sessions);
    }

    /** Only on PostgreSQL. */
    public AssignmentStore assignments() {
        return new AssignmentStore(sessions);
    }

    /** Only on PostgreSQL. */
    public WorkerStore workers() {
        return new WorkerStore(sessions, owner);
    }

    public Leases leases() {
        return new Leases(sessions, owner);
    }
}
