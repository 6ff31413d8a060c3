package io.nightshift.ee.internal;

import io.nightshift.NightshiftException;
import io.nightshift.persistence.internal.Owner;
import io.nightshift.runtime.internal.execution.Reflection;
import jakarta.transaction.InvalidTransactionException;
import jakarta.transaction.Status;
import jakarta.transaction.SystemException;
import jakarta.transaction.Transaction;
import jakarta.transaction.TransactionManager;
import jakarta.transaction.TransactionSynchronizationRegistry;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicBoolean;
import javax.sql.DataSource;

/**
 * Makes of one JTA pool the three kinds of data source that the runtime needs.
 *
 * <p>The pool is shared with the rest of the application, so nothing that is set here outlasts a loan.
 */
final class Connections implements AutoCloseable {
    private final TransactionManager manager;
    private final TransactionSynchronizationRegistry registry;

    /** A takeover ends the transactions of a frozen owner, which it finds by this name. */
    private final String label;

    /** Deliberately not the server's threads: they must belong to no component. */
    private final ExecutorService outsiders = Executors.newCachedThreadPool(work -> {
        var thread = new Thread(null, work, "nightshift-connections", 0, false);
        thread.setDaemon(true);
        return thread;
    });

    private interface Source {
        Connection get() throws Exception;
    }

    private interface Step {
        void run() throws Exception;
    }

    Connections(TransactionManager manager, TransactionSynchronizationRegistry registry, Owner owner) {
        this.manager = manager;
        this.registry = registry;
        this.label = "set local application_name = '" + owner.token() + "'";
    }

    /** Connections in the thread's transaction. A pool gives all of them one session, so the commit needs no XA. */
    DataSource enlisted(DataSource pool) {
        return dataSource(pool, () -> {
            if (registry.getTransactionStatus() == Status.STATUS_ACTIVE && registry.getResource(this) == null) {
                join(pool);
                registry.putResource(this, label);
            }
            return pool.getConnection();
        });
    }

    private void join(DataSource pool) throws SQLException, ClassNotFoundException {
        Connection session;
        try (Connection handle = pool.getConnection()) {
            if (handle.getAutoCommit()) {
                throw new NightshiftException(
                        "The data source jdbc/nightshift takes no part in JTA transactions, so data and checkpoints would not commit together. Make it a JTA data source in the server.");
            }
            session = (Connection) handle.unwrap(Class.forName(NamedPools.DRIVER_TYPE));
        }
        // Past the handle, because Payara undoes a change of name when that closes. The transaction keeps the session.
        execute(session, label);
    }

    /**
     * Short loans for the repository. The thread's transaction is suspended until the connection is closed, so they
     * work whatever state that is in.
     */
    DataSource apart(DataSource pool) {
        // An owner that freezes while it launches has no lease yet, and must not hold the job's lock for ever.
        String atBegin = label + "; set local idle_in_transaction_session_timeout = '30s'";
        return dataSource(pool, () -> {
            Transaction callers = manager.getTransaction() == null ? null : manager.suspend();
            AutoCloseable resume = () -> {
                if (callers != null) {
                    manager.resume(callers);
                }
            };
            Connection connection;
            try {
                connection = pool.getConnection();
            } catch (SQLException | RuntimeException e) {
                resume.close();
                throw e;
            }
            return loan(connection, () -> execute(connection, atBegin), () -> {
                try (resume) {
                    giveBack(connection);
                }
            });
        });
    }

    /**
     * Long loans, such as a reader's cursor. A server enlists what a component holds in each transaction that it begins,
     * so these are borrowed and returned by another thread.
     */
    DataSource unenlisted(DataSource pool) {
        return dataSource(pool, () -> {
            Connection connection = outside(pool::getConnection);
            return loan(
                    connection,
                    () -> {},
                    () -> outside(() -> {
                        giveBack(connection);
                        return connection;
                    }));
        });
    }

    /** Not interruptible, or the connection would be lost to the pool. The pool limits the wait. */
    private Connection outside(Source work) throws Exception {
        var result = new CompletableFuture<Connection>();
        outsiders.execute(() -> {
            try {
                result.complete(work.get());
            } catch (Exception | Error e) {
                result.completeExceptionally(e);
            }
        });
        try {
            return result.join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof SQLException refusal ? refusal : e;
        }
    }

    private static void giveBack(Connection connection) throws SQLException {
        try (connection) {
            if (!connection.isClosed() && !connection.getAutoCommit()) {
                connection.rollback();
                connection.setAutoCommit(true);
                connection.setReadOnly(false);
            }
        }
    }

    private static void execute(Connection connection, String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    private static Connection loan(Connection connection, Step begun, Step close) {
        var closed = new AtomicBoolean();
        return proxy(Connection.class, (self, method, arguments) -> {
            if (method.getName().equals("close")) {
                if (!closed.getAndSet(true)) {
                    asJdbc(close);
                }
                return null;
            }
            Object result = Reflection.call(method, connection, arguments);
            if (method.getName().equals("setAutoCommit") && Boolean.FALSE.equals(arguments[0])) {
                begun.run();
            }
            return result;
        });
    }

    private static DataSource dataSource(DataSource pool, Source source) {
        return proxy(DataSource.class, (self, method, arguments) -> {
            try {
                return method.getName().equals("getConnection")
                        ? source.get()
                        : Reflection.call(method, pool, arguments);
            } catch (SystemException | InvalidTransactionException e) {
                throw new SQLException("The caller's transaction could not be set aside.", e);
            }
        });
    }

    private static void asJdbc(Step close) throws Exception {
        try {
            close.run();
        } catch (SystemException | InvalidTransactionException e) {
            throw new SQLException("The caller's transaction could not be resumed.", e);
        }
    }

    private static <T> T proxy(Class<T> type, InvocationHandler handler) {
        return type.cast(Proxy.newProxyInstance(
                Connections.class.getClassLoader(),
                new Class<?>[] {type},
                (self, method, arguments) -> method.getDeclaringClass() == Object.class
                        ? Reflection.identity(self, method, arguments, "the server's " + type.getSimpleName())
                        : handler.invoke(self, method, arguments)));
    }

    @Override
    public void close() {
        outsiders.shutdown();
    }
}
