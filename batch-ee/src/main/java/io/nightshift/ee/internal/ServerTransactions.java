package io.nightshift.ee.internal;

import static java.util.Objects.requireNonNullElse;

import jakarta.transaction.HeuristicMixedException;
import jakarta.transaction.HeuristicRollbackException;
import jakarta.transaction.NotSupportedException;
import jakarta.transaction.RollbackException;
import jakarta.transaction.SystemException;
import jakarta.transaction.UserTransaction;
import java.time.Duration;
import java.util.concurrent.RejectedExecutionException;

/** The server's transactions, in which a time limit of 0 means none. */
final class ServerTransactions implements UserTransaction {
    /** To a step 0 means no limit, but to a server its default, which is minutes. */
    private static final int NO_LIMIT = (int) Duration.ofDays(365).toSeconds();

    private static final ThreadLocal<Integer> LIMIT = new ThreadLocal<>();

    private final UserTransaction server;

    ServerTransactions(UserTransaction server) {
        this.server = server;
    }

    @Override
    public void setTransactionTimeout(int seconds) {
        if (seconds == 0) {
            LIMIT.remove();
        } else {
            LIMIT.set(seconds);
        }
    }

    @Override
    public void begin() throws NotSupportedException, SystemException {
        server.setTransactionTimeout(requireNonNullElse(LIMIT.get(), NO_LIMIT));
        try {
            server.begin();
        } catch (RejectedExecutionException timerStopped) {
            // Payara stops its timer before its applications, and a stopping step still has to close its reader.
            server.setTransactionTimeout(0);
            server.begin();
        } finally {
            server.setTransactionTimeout(0);
        }
    }

    @Override
    public void commit()
            throws RollbackException, HeuristicMixedException, HeuristicRollbackException, SystemException {
        server.commit();
    }

    @Override
    public void rollback() throws SystemException {
        server.rollback();
    }

    @Override
    public void setRollbackOnly() throws SystemException {
        server.setRollbackOnly();
    }

    @Override
    public int getStatus() throws SystemException {
        return server.getStatus();
    }
}
