package io.nightshift.ee.internal;

import static java.util.Objects.requireNonNullElse;

import jakarta.transaction.HeuristicMixedException;
import jakarta.transaction.HeuristicRollbackException;
import jakarta.transaction.NotSupportedException;
import jakarta.transaction.RollbackException;
import jakarta.transaction.SystemException;
import jakarta.transaction.TransactionManager;
import jakarta.transaction.UserTransaction;
import java.time.Duration;

/**
 * The steps' transactions. It goes to the transaction manager, because a job inherits the context of the bean that
 * launched it, and most enterprise beans are denied the server's {@code UserTransaction}.
 */
final class ServerTransactions implements UserTransaction {
    /** To a step 0 means no limit, but to a server its default, which is minutes. */
    private static final int NO_LIMIT = (int) Duration.ofDays(365).toSeconds();

    private static final ThreadLocal<Integer> LIMIT = new ThreadLocal<>();

    private final TransactionManager manager;

    ServerTransactions(TransactionManager manager) {
        this.manager = manager;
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
        manager.setTransactionTimeout(requireNonNullElse(LIMIT.get(), NO_LIMIT));
        try {
            manager.begin();
        } finally {
            manager.setTransactionTimeout(0);
        }
    }

    @Override
    public void commit()
            throws RollbackException, HeuristicMixedException, HeuristicRollbackException, SystemException {
        manager.commit();
    }

    @Override
    public void rollback() throws SystemException {
        manager.rollback();
    }

    @Override
    public void setRollbackOnly() throws SystemException {
        manager.setRollbackOnly();
    }

    @Override
    public int getStatus() throws SystemException {
        return manager.getStatus();
    }
}
