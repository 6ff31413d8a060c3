package io.nightshift.runtime.internal.execution;

import static java.util.Objects.requireNonNull;

import com.ibm.jbatch.container.exception.TransactionManagementException;
import com.ibm.jbatch.spi.services.TransactionManagerAdapter;
import io.nightshift.NightshiftException;
import io.nightshift.persistence.internal.CheckpointStore;
import io.nightshift.persistence.internal.CommitMarkers;
import io.nightshift.persistence.internal.StepCommit;
import io.nightshift.persistence.internal.StepState;
import io.nightshift.runtime.internal.Engine;
import io.nightshift.runtime.internal.Platform;
import io.nightshift.spi.JobProperties;
import io.nightshift.spi.StatementWriter;
import io.nightshift.spi.StepObserver;
import io.nightshift.spi.StepServices;
import jakarta.transaction.NotSupportedException;
import jakarta.transaction.Status;
import jakarta.transaction.SystemException;
import jakarta.transaction.TransactionSynchronizationRegistry;
import jakarta.transaction.UserTransaction;
import java.sql.Connection;
import java.util.concurrent.TimeUnit;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** A step's JTA transactions. A commit that carries a checkpoint writes it, and the counts, on the data's connection. */
public final class StepTransaction implements TransactionManagerAdapter {
    private final StepRun step;
    private final Engine engine;
    private final Platform platform;
    private final Hooks hooks = new Hooks();
    private final Attempt attempt = new Attempt(this);
    private final Usage usage;
    private final CommitMarkers markers;
    private int timeoutSeconds;
    private long beganAt;
    private int serial;
    private boolean open;
    private StepContexts.@Nullable Snapshot baseline;
    private @Nullable StepState checkpoint;
    private @Nullable String markerSource;
    private @Nullable Held held;

    /** A write that waits for the commit, and how to do it the ordinary way after all. */
    private record Held(StatementWriter.Write write, StepServices.Action instead) {}

    StepTransaction(StepRun step) {
        this.step = step;
        this.engine = step.run().engine();
        this.platform = engine.platform();
        this.usage = new Usage(platform, attempt);
        this.markers = ExtraConnections.markers(step.run(), step.key());
    }

    /** The step's transaction if it is the calling thread's current one. */
    static @Nullable StepTransaction current(TransactionSynchronizationRegistry registry) {
        return (StepTransaction) registry.getResource(StepTransaction.class);
    }

    public Usage usage() {
        return usage;
    }

    public Hooks hooks() {
        return hooks;
    }

    /** Makes a part of the transaction undoable. */
    public Attempt attempt() {
        return attempt;
    }

    /** Changes with each {@link #begin}. */
    public int serial() {
        return serial;
    }

    DataSource dataSource(@Nullable String name) {
        return engine.dataSource(name);
    }

    /** Whether a write may wait to be sent with the checkpoint. */
    public boolean canHoldWrite() {
        return !usage.isTouched() && platform.commitsInSql();
    }

    /** Sends the write with the checkpoint. Where that cannot be done, or is refused, runs the action instead. */
    public void hold(StatementWriter.Write write, StepServices.Action instead) {
        held = new Held(write, instead);
        hooks.onUndo(() -> held = null);
    }

    /** Makes the next commit a checkpoint with these positions. */
    public void checkpoint(StepState positions) {
        checkpoint = positions;
        step.checkpointComes();
        // Before JBatch serialises the user data itself, so that a failure gets a clear message.
        step.contexts().snapshot();
    }

    @Override
    public void setTransactionTimeout(int seconds) {
        timeoutSeconds = seconds;
    }

    @Override
    public void begin() {
        serial++;
        checkpoint = null;
        held = null;
        hooks.clear();
        guarded(() -> {
            if (baseline == null) {
                baseline = step.contexts().snapshot();
            }
            beginJta();
        });
    }

    private void beginJta() throws NotSupportedException, SystemException {
        UserTransaction jta = platform.transactions();
        jta.setTransactionTimeout(timeoutSeconds);
        jta.begin();
        jta.setTransactionTimeout(0);
        platform.transactionRegistry().putResource(StepTransaction.class, this);
        beganAt = System.nanoTime();
        open = true;
        usage.reset();
    }

    /** Rolls back and begins again without JBatch's knowing. Hooks before the mark stay; so does the ledger. */
    public void restart(int hookMark) throws NotSupportedException, SystemException {
        if (hasTimedOut()) {
            throw timedOut();
        }
        rollBackJta();
        hooks.undoTo(hookMark);
        beginJta();
    }

    /** Puts user data and contexts back as they were at the last commit. */
    public void restoreContexts() {
        step.contexts().restore(requireNonNull(baseline));
    }

    @Override
    public void commit() {
        guarded(() -> {
            if (hasTimedOut()) {
                throw timedOut();
            }
            if (!isHealthy()) {
                throw new NightshiftException(
                        "The transaction was marked for rollback, most likely by an exception that left a @Transactional method or the EntityManager and was then caught. Let that exception fail the item or the step.");
            }
            usage.flushEntities();
            StepContexts.Snapshot contexts = step.contexts().snapshot();
            StepState positions = checkpoint;
            if (positions == null) {
                if (usage.isTouched()) {
                    JobDataSource.fence(step.run());
                }
                platform.transactions().commit();
                open = false;
                baseline = contexts;
                hooks.committed();
            } else {
                commit(positions, contexts);
            }
        });
    }

    private void commit(StepState positions, StepContexts.Snapshot snapshot) throws Exception {
        StepContexts.Snapshot contexts = snapshot;
        StepCommit commit = record(positions, contexts);
        long number = commit.progress().tally().commits();
        observe(StepObserver.Point.BEFORE_COMMIT, number);
        Held waiting = held;
        held = null;
        if (!commitInOneTrip(commit, waiting)) {
            if (waiting != null) {
                waiting.instead().run();
                contexts = step.contexts().snapshot();
                commit = record(positions, contexts);
            }
            commitInSteps(commit);
        }
        open = false;
        baseline = contexts;
        step.committed(commit);
        hooks.committed();
        observe(StepObserver.Point.AFTER_COMMIT, number);
    }

    private StepCommit record(StepState positions, StepContexts.Snapshot contexts) {
        return step.ledger()
                .commit(
                        step.run().instanceId(),
                        step.row(),
                        positions.withContexts(contexts.userData(), contexts.context()),
                        step.contexts().job().changes(contexts.job()));
    }

    /** Returns false, with a transaction open, if that cannot be done or was refused. */
    private boolean commitInOneTrip(StepCommit commit, @Nullable Held waiting) throws Exception {
        if (!canHoldWrite() || !CheckpointStore.isOneUpdate(commit)) {
            return false;
        }
        boolean committed = OneTripCommit.commit(platform, this, commit, waiting == null ? null : waiting.write());
        if (!committed) {
            beginJta();
        }
        return committed;
    }

    private void commitInSteps(StepCommit commit) throws Exception {
        try (ExtraConnections.Written extra =
                usage.isTouched() ? ExtraConnections.takeWritten(platform, usage.isJobDatabaseTouched()) : null) {
            if (extra != null && !extra.name().equals(markerSource)) {
                expectMarker(extra.name());
            }
            try (Connection connection = platform.enlistedDataSource().getConnection()) {
                platform.repository().checkpoints().save(connection, commit);
            }
            if (extra != null) {
                extra.commit(markers, commit);
            }
            platform.transactions().commit();
        }
    }

    private void expectMarker(String dataSource) throws Exception {
        if (markerSource != null) {
            throw ExtraConnections.twoDatabases("'" + markerSource + "'", dataSource);
        }
        // The job's database has only been read, and SQLite may hold its write turn for a savepoint.
        platform.transactions().commit();
        step.run().stepStore().expectMarker(step.run().executionId(), step.row().id(), dataSource);
        markerSource = dataSource;
        beginJta();
    }

    public void observe(StepObserver.Point point, long number) throws Exception {
        StepObserver observer = platform.observer();
        if (observer != null) {
            observer.reached(point, step.key().name(), number);
        }
    }

    @Override
    public void rollback() {
        if (open) {
            open = false;
            if (hasTimedOut()) {
                step.blame().exactly(step.blame().cause(), timedOut().getMessage());
            }
            guarded(() -> {
                try {
                    rollBackJta();
                    hooks.undoTo(0);
                } finally {
                    step.rolledBack();
                    restoreContexts();
                }
            });
        }
    }

    private void rollBackJta() {
        try {
            if (getStatus() != Status.STATUS_NO_TRANSACTION) {
                platform.transactions().rollback();
            }
        } catch (SystemException | IllegalStateException e) {
            // A connection that cannot roll back is closed, which rolls back too.
            System.getLogger(StepTransaction.class.getName()).log(System.Logger.Level.DEBUG, "Rollback failed", e);
        }
    }

    /** Rolls back a transaction that an artifact left open, and tells whether there was one. */
    public boolean rollBackLeak() {
        if (getStatus() == Status.STATUS_NO_TRANSACTION) {
            return false;
        }
        rollBackJta();
        step.blame()
                .first(
                        new NightshiftException(
                                "An artifact began a transaction and left it open, so it was rolled back. Commit it, or use @Transactional."));
        return true;
    }

    void stepEnded() {
        if (markerSource != null && step.row().isComplete()) {
            ExtraConnections.discardMarker(step, markerSource);
        }
    }

    /** Whether the transaction can still commit. */
    public boolean isHealthy() {
        return getStatus() == Status.STATUS_ACTIVE;
    }

    @Override
    public int getStatus() {
        return platform.transactionRegistry().getTransactionStatus();
    }

    @Override
    public void setRollbackOnly() {
        platform.transactionRegistry().setRollbackOnly();
    }

    public boolean hasTimedOut() {
        return timeoutSeconds > 0
                && System.nanoTime() - beganAt >= TimeUnit.SECONDS.toNanos(timeoutSeconds)
                && !isHealthy();
    }

    private NightshiftException timedOut() {
        return new NightshiftException("One transaction ran longer than its time limit of " + timeoutSeconds
                + " s and was rolled back. Make the chunks smaller, or set the step property "
                + JobProperties.TRANSACTION_TIMEOUT + " to more seconds (0 for no limit).");
    }

    private void guarded(StepServices.Action action) {
        try {
            action.run();
        } catch (Exception e) {
            step.blame().first(e);
            throw new TransactionManagementException(e);
        } catch (Error e) {
            step.blame().first(e);
            throw e;
        }
    }
}
