package io.nightshift.runtime.internal.execution;

import io.nightshift.persistence.internal.StepCommit;
import io.nightshift.runtime.internal.Faults;
import io.nightshift.runtime.internal.Platform;
import io.nightshift.spi.StatementWriter;
import jakarta.transaction.RollbackException;
import jakarta.transaction.Synchronization;
import java.sql.Connection;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/**
 * Sends a chunk's write, its checkpoint and COMMIT to PostgreSQL at once. It is the last synchronization of its JTA
 * transaction, so all others have had their say, and JTA's own commit then finds nothing left to do.
 */
final class OneTripCommit implements Synchronization {
    private final Platform platform;
    private final StepTransaction transaction;
    private final StepCommit commit;
    private final StatementWriter.@Nullable Write write;
    private boolean refused;

    private OneTripCommit(
            Platform platform, StepTransaction transaction, StepCommit commit, StatementWriter.@Nullable Write write) {
        this.platform = platform;
        this.transaction = transaction;
        this.commit = commit;
        this.write = write;
    }

    /** Commits the current transaction. Returns false if the database refused, so that it is rolled back for certain. */
    static boolean commit(
            Platform platform, StepTransaction transaction, StepCommit commit, StatementWriter.@Nullable Write write)
            throws Exception {
        var trip = new OneTripCommit(platform, transaction, commit, write);
        platform.transactionRegistry().registerInterposedSynchronization(trip);
        try {
            platform.transactions().commit();
            return true;
        } catch (RollbackException e) {
            if (trip.refused) {
                return false;
            }
            throw e;
        }
    }

    @Override
    public void beforeCompletion() {
        if (!transaction.isHealthy()) {
            return;
        }
        // Work that another synchronization has just done could not be done again, so then JTA commits as usual.
        boolean alone = !transaction.usage().isTouched();
        try (Connection connection = transaction.dataSource(null).getConnection()) {
            platform.repository().checkpoints().saveWith(connection, commit, write, alone);
        } catch (SQLException e) {
            refused = alone && !Faults.isConnectionLoss(e);
            if (!refused) {
                throw new IllegalStateException(e);
            }
            transaction.setRollbackOnly();
        }
    }

    @Override
    public void afterCompletion(int status) {}
}
