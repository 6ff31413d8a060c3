package io.nightshift.persistence.internal;

import jakarta.persistence.EntityManagerFactory;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import javax.sql.DataSource;

/** The job repository. Its own transactions are local ones, apart from any JTA transaction of the caller. */
public final class Repository {
    /** The classes of the repository's persistence unit. */
    public static final List<Class<?>> ENTITIES = List.of(
            JobInstanceEntity.class,
            JobExecutionEntity.class,
            ParameterEntity.class,
            StepExecutionEntity.class,
            JobContextEntity.class,
            FailureEntity.class);

    private final Sessions sessions;
    private final Owner owner;
    private final ExecutionStore executions;

    /**
     * Opens a repository whose schema is current.
     *
     * @param unit a resource-local persistence unit of {@link #ENTITIES}
     * @param dataSource the unit's database, outside JTA
     */
    public Repository(EntityManagerFactory unit, DataSource dataSource, Database database, Owner owner)
            throws SQLException {
        try (Connection connection = dataSource.getConnection()) {
            this.sessions = new Sessions(unit, database, new StorableText(!database.storesUnicode(connection)));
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
        return new StepStore(sessions);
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

    public Leases leases() {
        return new Leases(sessions, owner);
    }
}
