package io.nightshift.runtime.internal.execution;

import io.nightshift.runtime.internal.Platform;
import jakarta.transaction.Status;
import jakarta.transaction.Synchronization;
import jakarta.transaction.TransactionSynchronizationRegistry;
import java.io.PrintWriter;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** The data source that artifacts get. It tells the step's transaction of each use, and fences every other one. */
public final class JobDataSource implements DataSource {
    private static final Object FENCED = new Object();

    private final Platform platform;
    private final @Nullable String name;

    /** @param name an extra data source, or null for the job's database */
    public JobDataSource(Platform platform, @Nullable String name) {
        this.platform = platform;
        this.name = name;
    }

    @Override
    public Connection getConnection() throws SQLException {
        TransactionSynchronizationRegistry registry = platform.transactionRegistry();
        Scope scope = Scope.find();
        if (registry.getTransactionStatus() == Status.STATUS_NO_TRANSACTION) {
            if (scope != null) {
                scope.run().ownership().check();
            }
            return (name == null ? platform.enlistedDataSource() : platform.plainDataSource(name)).getConnection();
        }
        Connection connection = name == null
                ? platform.enlistedDataSource().getConnection()
                : ExtraConnections.of(platform).connection(name);
        StepTransaction transaction = StepTransaction.current(registry);
        if (transaction != null) {
            transaction.usage().used(name, connection);
        } else if (scope != null && name == null && registry.getResource(FENCED) == null) {
            registry.putResource(FENCED, FENCED);
            registry.registerInterposedSynchronization(new Fence(scope.run()));
        }
        return connection;
    }

    /** Makes the current transaction fail if the execution has been taken over, and holds a takeover off until it ends. */
    static void fence(JobRun run) {
        try (Connection connection =
                run.engine().platform().enlistedDataSource().getConnection()) {
            Loan loan = run.loan();
            if (loan == null) {
                run.repository().checkpoints().fence(connection, run.executionId());
            } else {
                run.repository().workers().fence(connection, loan.assignment().hold());
            }
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    private record Fence(JobRun run) implements Synchronization {
        @Override
        public void beforeCompletion() {
            fence(run);
        }

        @Override
        public void afterCompletion(int status) {}
    }

    @Override
    public Connection getConnection(String user, String password) throws SQLException {
        throw new SQLFeatureNotSupportedException("The user and password come from the settings.");
    }

    @Override
    public @Nullable PrintWriter getLogWriter() {
        return null;
    }

    @Override
    public void setLogWriter(PrintWriter out) {}

    @Override
    public int getLoginTimeout() {
        return 0;
    }

    @Override
    public void setLoginTimeout(int seconds) {}

    @Override
    public java.util.logging.Logger getParentLogger() throws SQLFeatureNotSupportedException {
        throw new SQLFeatureNotSupportedException();
    }

    @Override
    public <T> T unwrap(Class<T> type) throws SQLException {
        if (!isWrapperFor(type)) {
            throw new SQLException("Not a " + type.getName());
        }
        return type.cast(this);
    }

    @Override
    public boolean isWrapperFor(Class<?> type) {
        return type.isInstance(this);
    }
}
