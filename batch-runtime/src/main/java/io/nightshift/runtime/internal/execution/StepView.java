package io.nightshift.runtime.internal.execution;

import io.nightshift.context.ExecutionContext;
import io.nightshift.parameter.JobParameters;
import io.nightshift.spi.InputFingerprint;
import io.nightshift.spi.StepServices;
import jakarta.persistence.EntityManager;
import java.util.OptionalInt;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** A step as its artifacts see it. */
final class StepView implements StepServices {
    private final StepRun step;

    StepView(StepRun step) {
        this.step = step;
    }

    @Override
    public ExecutionContext jobContext() {
        return step.contexts().job().context();
    }

    @Override
    public ExecutionContext stepContext() {
        return step.contexts().step();
    }

    @Override
    public JobParameters parameters() {
        return step.run().parameters();
    }

    @Override
    public DataSource dataSource() {
        return dataSource(null);
    }

    @Override
    public DataSource dataSource(@Nullable String name) {
        return step.run().engine().dataSource(name);
    }

    @Override
    public DataSource readingDataSource(@Nullable String name) {
        return step.run().engine().platform().plainDataSource(name);
    }

    @Override
    public EntityManager entityManager() {
        return step.run().engine().entityManager();
    }

    @Override
    public void addRead(long items) {
        contribute(items, 0, 0);
    }

    @Override
    public void addWritten(long items) {
        contribute(0, items, 0);
    }

    @Override
    public void addFiltered(long items) {
        contribute(0, 0, items);
    }

    private void contribute(long read, long written, long filtered) {
        if (step.element().child("chunk").isPresent()) {
            throw new IllegalStateException("A chunk step counts its items itself; only a tasklet adds to the counts.");
        }
        step.ledger().add(read, written, filtered);
    }

    @Override
    public void setExitStatus(String exitStatus) {
        step.standardContext().setExitStatus(exitStatus);
    }

    @Override
    public OptionalInt partition() {
        return step.key().isPartition() ? OptionalInt.of(step.key().partition()) : OptionalInt.empty();
    }

    @Override
    public long instanceId() {
        return step.run().instanceId();
    }

    @Override
    public long stepExecutionId() {
        return step.row().id();
    }

    @Override
    public boolean isStopping() {
        return step.run().stopper().isStopping();
    }

    @Override
    public void reportProgress(double share) {
        step.ledger().progress(share);
    }

    @Override
    public void note(String what, long count) {
        step.ledger().note(what, count);
        onUndo(() -> step.ledger().note(what, -count));
    }

    @Override
    public void inputConsumed(InputFingerprint input) {
        step.ledger().consumed(step.key().name(), input);
    }

    @Override
    public void onUndo(Action action) {
        step.transaction().hooks().onUndo(action);
    }

    @Override
    public void afterCommit(Action action) {
        step.transaction().hooks().afterCommit(action);
    }

    @Override
    public void checkOwnership() {
        step.run().ownership().check();
    }
}
