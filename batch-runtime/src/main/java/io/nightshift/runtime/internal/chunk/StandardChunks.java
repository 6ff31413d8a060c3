package io.nightshift.runtime.internal.chunk;

import io.nightshift.runtime.internal.Faults;
import io.nightshift.runtime.internal.definition.Element;
import io.nightshift.runtime.internal.execution.Scope;
import io.nightshift.runtime.internal.execution.StepRun;
import io.nightshift.spi.JobProperties;
import io.nightshift.spi.StepServices;
import jakarta.batch.api.chunk.listener.RetryProcessListener;
import jakarta.batch.api.chunk.listener.RetryReadListener;
import jakarta.batch.api.chunk.listener.RetryWriteListener;
import jakarta.batch.api.chunk.listener.SkipProcessListener;
import jakarta.batch.api.chunk.listener.SkipReadListener;
import jakarta.batch.api.chunk.listener.SkipWriteListener;
import java.sql.SQLException;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Skip and retry as the standard has them, run by JBatch: a failed write skips its whole chunk, and a retry rolls back
 * and goes on one item per commit. Unlike stock JBatch, what a skipped call did is undone and every item is counted.
 *
 * <p>JBatch asks its listeners before it skips or retries, and does neither if one throws. This class is the first of
 * them, which is how the limits outlive an execution.
 */
public final class StandardChunks extends ChunkWork
        implements SkipReadListener,
                SkipProcessListener,
                SkipWriteListener,
                RetryReadListener,
                RetryProcessListener,
                RetryWriteListener {
    private final Scope scope = Scope.current();
    private final boolean tolerant;
    private List<Slot> failed = List.of();
    private boolean transactionLost;
    private @Nullable Slot unread;
    private long commitsAtLastRetry = -1;
    private int retriesInARow;

    StandardChunks(StepRun step, Function<Element, Object> create) {
        super(step, create);
        tolerant = FaultPolicy.toleratesFaults(step.element().child("chunk").orElseThrow());
    }

    @Override
    void chunkBegins() {
        unread = null;
    }

    @Override
    @Nullable
    Object read() throws Exception {
        Slot slot = unread != null && unread.outcome == Slot.Outcome.PENDING ? unread : addSlot();
        unread = slot;
        try {
            beginItem();
            exhausted = !calls.read(slot);
            transaction.attempt().keep();
        } catch (Exception e) {
            throw failure(List.of(slot), e, tolerant && transaction.attempt().undoIfPossible());
        }
        unread = null;
        if (exhausted) {
            slots.remove(slots.size() - 1);
            return null;
        }
        return slot;
    }

    /** JBatch calls this also when the step has no processor of its own. */
    public jakarta.batch.api.chunk.ItemProcessor processor() {
        return item -> {
            var slot = (Slot) item;
            try {
                beginItem();
                calls.process(slot, scope);
                transaction.attempt().keep();
                return slot.output;
            } catch (Exception e) {
                throw failure(
                        List.of(slot), e, tolerant && transaction.attempt().undoIfPossible());
            } catch (Error e) {
                step.blame().first(e);
                throw e;
            }
        };
    }

    private void beginItem() {
        if (tolerant) {
            transaction.attempt().begin(true);
        }
    }

    @Override
    void write() throws Exception {
        List<Slot> waiting = awaitingWrite(0, slots.size());
        boolean untouched = !transaction.usage().isTouched();
        int hookMark = transaction.hooks().mark();
        if (tolerant) {
            try {
                transaction.usage().flushEntities();
                beginWrite(!untouched);
            } catch (RuntimeException | SQLException e) {
                throw failure(waiting, e, false);
            }
        }
        try {
            callWriter(waiting, !tolerant);
            transaction.attempt().keep();
        } catch (Exception e) {
            boolean undone = tolerant && transaction.attempt().undo(true);
            if (tolerant && !undone && untouched) {
                transaction.restart(hookMark);
                undone = true;
            }
            throw failure(waiting, e, undone);
        }
        waiting.forEach(slot -> slot.outcome = Slot.Outcome.WRITTEN);
    }

    private Exception failure(List<Slot> suspects, Exception e, boolean undone) {
        failed = suspects;
        transactionLost = !undone;
        policy.blame(suspects, e);
        return e;
    }

    private void skip(Exception e, StepServices.Action tellListeners) throws Exception {
        if (transactionLost && policy.isSkippable(e)) {
            step.blame()
                    .exactly(
                            e,
                            failed.get(0).position() + ": " + Faults.sentence(Faults.describe(e))
                                    + " It cannot be skipped, because it took the whole transaction with it. Set the step property "
                                    + JobProperties.ISOLATE + " to true, which replays such a chunk.");
        }
        if (transactionLost || !policy.grantSkip(e)) {
            throw e;
        }
        step.blame().forgive();
        tellListeners.run();
        failed.forEach(slot -> slot.outcome = Slot.Outcome.SKIPPED);
    }

    private void retry(Exception e, StepServices.Action tellListeners) throws Exception {
        if ((transactionLost && policy.needsNoRollback(e)) || !policy.grantRetry(e)) {
            throw e;
        }
        tellListeners.run();
        long commits = step.row().progress().tally().commits();
        retriesInARow = commits == commitsAtLastRetry ? retriesInARow + 1 : 1;
        commitsAtLastRetry = commits;
        policy.backOff(retriesInARow);
        step.blame().forgive();
    }

    private <L> void tell(Class<L> kind, ItemCalls.Notice<L> notice) {
        ItemCalls.tell(step.listeners().of(kind), notice);
    }

    @Override
    public void onSkipReadItem(Exception e) throws Exception {
        skip(e, () -> tell(SkipReadListener.class, listener -> listener.onSkipReadItem(e)));
    }

    @Override
    public void onSkipProcessItem(Object slot, Exception e) throws Exception {
        skip(e, () -> tell(SkipProcessListener.class, listener -> listener.onSkipProcessItem(((Slot) slot).input, e)));
    }

    @Override
    public void onSkipWriteItem(List<Object> items, Exception e) throws Exception {
        skip(e, () -> tell(SkipWriteListener.class, listener -> listener.onSkipWriteItem(items, e)));
        step.ledger().countRollback();
    }

    @Override
    public void onRetryReadException(Exception e) throws Exception {
        retry(e, () -> tell(RetryReadListener.class, listener -> listener.onRetryReadException(e)));
    }

    @Override
    public void onRetryProcessException(Object slot, Exception e) throws Exception {
        retry(
                e,
                () -> tell(
                        RetryProcessListener.class,
                        listener -> listener.onRetryProcessException(((Slot) slot).input, e)));
    }

    @Override
    public void onRetryWriteException(List<Object> items, Exception e) throws Exception {
        retry(e, () -> tell(RetryWriteListener.class, listener -> listener.onRetryWriteException(items, e)));
    }
}
