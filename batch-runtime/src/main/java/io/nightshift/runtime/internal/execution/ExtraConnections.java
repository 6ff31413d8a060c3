package io.nightshift.runtime.internal.execution;

import static java.util.Objects.requireNonNull;

import io.nightshift.NightshiftException;
import io.nightshift.persistence.internal.CommitMarkers;
import io.nightshift.persistence.internal.StepCommit;
import io.nightshift.persistence.internal.StepKey;
import io.nightshift.persistence.internal.StoredStep;
import io.nightshift.runtime.internal.Platform;
import jakarta.transaction.Synchronization;
import jakarta.transaction.TransactionSynchronizationRegistry;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * One JTA transaction's connections to extra data sources. Each has a local transaction that commits just before the
 * job's database does; at a checkpoint it carries a {@link CommitMarkers marker}.
 */
final class ExtraConnections implements Synchronization {
    private final Platform platform;
    private final @Nullable Scope scope = Scope.find();
    private final Map<String, Connection> connections = new ConcurrentHashMap<>();

    /** The connection that a chunk has written to, taken out of the JTA transaction. Closing it rolls back. */
    record Written(String name, Connection connection) implements AutoCloseable {
        void commit(CommitMarkers markers, StepCommit commit) throws SQLException {
            markers.write(connection, commit);
            connection.commit();
        }

        @Override
        public void close() {
            release(connection);
        }
    }

    private ExtraConnections(Platform platform) {
        this.platform = platform;
    }

    static ExtraConnections of(Platform platform) {
        TransactionSynchronizationRegistry registry = platform.transactionRegistry();
        var extra = (ExtraConnections) registry.getResource(ExtraConnections.class);
        if (extra == null) {
            extra = new ExtraConnections(platform);
            registry.registerInterposedSynchronization(extra);
            registry.putResource(ExtraConnections.class, extra);
        }
        return extra;
    }

    /** A handle whose {@code close} leaves the transaction open. */
    Connection connection(String name) throws SQLException {
        Connection known = connections.get(name);
        Connection real = known != null ? known : open(name);
        return (Connection) Proxy.newProxyInstance(
                Connection.class.getClassLoader(),
                new Class<?>[] {Connection.class},
                (handle, method, arguments) -> switch (method.getName()) {
                    case "close" -> null;
                    case "commit", "rollback" ->
                        throw new SQLException(
                                "The connection takes part in a transaction, which commits or rolls back as a whole.");
                    case "setAutoCommit" -> {
                        if (Boolean.TRUE.equals(arguments[0])) {
                            throw new SQLException(
                                    "The connection takes part in a transaction, so it cannot autocommit.");
                        }
                        yield null;
                    }
                    default -> Reflection.call(method, real, arguments);
                });
    }

    private Connection open(String name) throws SQLException {
        Connection connection = platform.plainDataSource(name).getConnection();
        connections.put(name, connection);
        connection.setAutoCommit(false);
        StepRun step = scope == null ? null : scope.step();
        if (step != null) {
            markers(step.run(), step.key()).label(connection);
        }
        return connection;
    }

    /** The one extra connection that the current transaction has written to, if any. */
    static @Nullable Written takeWritten(Platform platform, boolean usedJobDatabase) throws SQLException {
        var extra = (ExtraConnections) platform.transactionRegistry().getResource(ExtraConnections.class);
        if (extra == null) {
            return null;
        }
        String written = null;
        for (Map.Entry<String, Connection> entry : extra.connections.entrySet()) {
            if (CommitMarkers.hasWritten(entry.getValue())) {
                if (written != null) {
                    throw twoDatabases("'" + written + "'", entry.getKey());
                }
                written = entry.getKey();
            }
        }
        if (written != null && usedJobDatabase) {
            try (Connection own = platform.enlistedDataSource().getConnection()) {
                if (CommitMarkers.hasWritten(own)) {
                    throw twoDatabases("the job's database", written);
                }
            }
        }
        return written == null ? null : new Written(written, requireNonNull(extra.connections.remove(written)));
    }

    static NightshiftException twoDatabases(String first, String second) {
        return new NightshiftException(
                "The step writes to both " + first + " and the data source '" + second
                        + "'. A crash between their commits would lose or double rows, so this chunk was rolled back. Write to each in a step of its own.");
    }

    static CommitMarkers markers(JobRun run, StepKey step) {
        return new CommitMarkers(run.admitted().instance().uid(), step);
    }

    /** Shuts the attempt out of the data source, and returns its last commit there if the repository lacked it. */
    static Optional<StepCommit> settle(JobRun run, StoredStep attempt, String name) throws SQLException {
        Platform platform = run.engine().platform();
        Optional<StepCommit> ahead;
        try (var target = new Written(name, platform.plainDataSource(name).getConnection())) {
            target.connection().setAutoCommit(false);
            ahead = markers(run, attempt.key())
                    .settle(target.connection(), attempt.id())
                    .filter(commit -> commit.progress().tally().commits()
                            > attempt.progress().tally().commits());
            target.connection().commit();
        }
        if (ahead.isPresent()) {
            try (var own = new Written("", platform.plainDataSource(null).getConnection())) {
                own.connection().setAutoCommit(false);
                run.repository().checkpoints().catchUp(own.connection(), ahead.get());
                own.connection().commit();
            }
        }
        return ahead;
    }

    /** Tidies up after a completed step. A marker that stays does no harm. */
    static void discardMarker(StepRun step, String name) {
        try (Connection target =
                step.run().engine().platform().plainDataSource(name).getConnection()) {
            markers(step.run(), step.key()).discard(target);
        } catch (SQLException e) {
            System.getLogger(ExtraConnections.class.getName())
                    .log(System.Logger.Level.DEBUG, "A commit marker stays", e);
        }
    }

    @Override
    public void beforeCompletion() {
        try {
            if (scope != null && !connections.isEmpty()) {
                JobDataSource.fence(scope.run());
            }
            for (Connection connection : connections.values()) {
                connection.commit();
            }
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    @Override
    public void afterCompletion(int status) {
        connections.values().forEach(ExtraConnections::release);
        connections.clear();
    }

    private static void release(Connection connection) {
        try (connection) {
            connection.rollback();
        } catch (SQLException e) {
            System.getLogger(ExtraConnections.class.getName())
                    .log(System.Logger.Level.DEBUG, "A connection was lost", e);
        }
    }
}
