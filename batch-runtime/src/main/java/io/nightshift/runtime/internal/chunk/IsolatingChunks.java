package io.nightshift.runtime.internal.chunk;

import static java.util.Objects.requireNonNull;

import io.nightshift.explore.Reject;
import io.nightshift.item.BadItemException;
import io.nightshift.runtime.internal.Faults;
import io.nightshift.runtime.internal.definition.Element;
import io.nightshift.runtime.internal.execution.Listeners;
import io.nightshift.runtime.internal.execution.Scope;
import io.nightshift.runtime.internal.execution.StepRun;
import io.nightshift.spi.BadItemsException;
import jakarta.batch.api.chunk.listener.ChunkListener;
import jakarta.batch.api.chunk.listener.RetryProcessListener;
import jakarta.batch.api.chunk.listener.RetryReadListener;
import jakarta.batch.api.chunk.listener.RetryWriteListener;
import jakarta.batch.api.chunk.listener.SkipProcessListener;
import jakarta.batch.api.chunk.listener.SkipReadListener;
import jakarta.batch.api.chunk.listener.SkipWriteListener;
import jakarta.persistence.PersistenceException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Skip and retry that cost one item each. JBatch reads a chunk through this class and sees no failure short of the
 * step's; the chunk is then processed, and written whole or, after a failure, in parts until the bad item is alone.
 *
 * <p>A failed call is undone by a savepoint where that is enough. Where the transaction is lost with it, as it is with
 * JPA, a new one is begun and the work is repeated: only the writes if nothing else had used the database, and
 * otherwise everything from the checkpoint, since a processor may have changed the items that it was given.
 */
final class IsolatingChunks extends ChunkWork {
    private static final int PARTS_WITH_ENTITIES = 32;

    private final Scope scope = Scope.current();
    private final @Nullable ConcurrentProcessing concurrent;

    /** The slots still to write, in order; each range begins where the one before ends. */
    private final Deque<Range> unwritten = new ArrayDeque<>();

    private int loaded;
    private boolean flushEachItem;
    private boolean rolledBack;

    private record Range(int from, int to, int failures) {}

    IsolatingChunks(StepRun step, Function<Element, Object> create) {
        super(step, create);
        int threads = concurrency(step.element());
        concurrent = threads > 1 && calls.processor != null ? new ConcurrentProcessing(step, threads) : null;
    }

    @Override
    void chunkBegins() {
        loaded = 0;
        flushEachItem = false;
        rolledBack = false;
    }

    @Override
    @Nullable
    Object read() throws Exception {
        int index = slots.size();
        Slot slot = addSlot();
        load();
        // A replay that found the input shorter has dropped this slot.
        return index < slots.size() ? slot : null;
    }

    private void load() throws Exception {
        while (loaded < slots.size()) {
            Slot slot = slots.get(loaded);
            boolean knownBad = slot.outcome == Slot.Outcome.SKIPPED && slot.failedIn == Reject.Phase.READ;
            try {
                transaction.attempt().begin(true);
                boolean more = calls.read(slot);
                transaction.attempt().keep();
                if (!more) {
                    endOfInput();
                    return;
                }
                if (knownBad) {
                    pardon(slot);
                }
                loaded++;
            } catch (Exception e) {
                readFailed(slot, e, knownBad);
            }
        }
    }

    private void readFailed(Slot slot, Exception e, boolean knownBad) throws Exception {
        boolean usable = transaction.attempt().undoIfPossible();
        if (knownBad && usable && policy.isSkippable(e)) {
            step.blame().forgive();
            loaded++;
        } else if (policy.grantRetry(e, slot.failures)) {
            if (knownBad) {
                pardon(slot);
            }
            retrying(RetryReadListener.class, listener -> listener.onRetryReadException(e), slot.failures);
            // The reader may have moved past the record, so only the checkpoint is a safe place to try again.
            if (!usable || (slot.input == null && !policy.needsNoRollback(e))) {
                rewind(e);
            }
        } else if (usable && !knownBad) {
            pardon(slot);
            skip(slot, e);
            loaded++;
        } else {
            policy.blame(List.of(slot), e);
            throw e;
        }
    }

    private void endOfInput() {
        exhausted = true;
        while (slots.size() > loaded) {
            pardon(slots.remove(slots.size() - 1));
        }
    }

    private void pardon(Slot slot) {
        if (slot.outcome == Slot.Outcome.SKIPPED) {
            slot.outcome = Slot.Outcome.PENDING;
            step.returnSkip();
        }
    }

    /** Rolls the chunk back and reopens at the checkpoint. What is known to be bad stays known. */
    private void rewind(Exception cause) throws Exception {
        List<ChunkListener> listeners = step.listeners().of(ChunkListener.class);
        ItemCalls.tell(listeners, listener -> listener.onError(cause));
        countRollback();
        transaction.restart(0);
        calls.writer.close();
        calls.closeInput();
        transaction.restoreContexts();
        calls.openInput();
        calls.writer.open();
        for (ChunkListener listener : listeners) {
            listener.beforeChunk();
        }
        for (Slot slot : slots) {
            slot.input = null;
            if (slot.outcome != Slot.Outcome.SKIPPED) {
                slot.output = null;
                slot.outcome = Slot.Outcome.PENDING;
            }
        }
        loaded = 0;
        rewriteFromStart();
    }

    @Override
    void write() throws Exception {
        unwritten.clear();
        unwritten.add(new Range(0, slots.size(), 0));
        while (!(processAll() && writeAll())) {
            load();
        }
        for (Slot slot : slots) {
            if (slot.outcome == Slot.Outcome.PENDING) {
                slot.outcome = Slot.Outcome.WRITTEN;
            } else if (slot.outcome == Slot.Outcome.SKIPPED) {
                reportSkip(slot, requireNonNull(slot.failure));
            }
        }
    }

    /** Returns false if the chunk was rewound. */
    private boolean processAll() throws Exception {
        if (concurrent != null) {
            concurrent.run(slots.stream().filter(Slot::awaitsProcessing).toList(), this::processAside);
        }
        for (Slot slot : slots) {
            if (concurrent != null && slot.awaitsProcessing()) {
                skip(slot, requireNonNull(slot.failure));
            }
            while (slot.awaitsProcessing()) {
                if (!process(slot)) {
                    return false;
                }
            }
        }
        try {
            transaction.usage().flushEntities();
            return true;
        } catch (RuntimeException e) {
            if (flushEachItem) {
                throw e;
            }
            // Some item's change was refused. Go again, slowly enough to tell which.
            flushEachItem = true;
            rewind(e);
            return false;
        }
    }

    private boolean process(Slot slot) throws Exception {
        if (flushEachItem) {
            transaction.usage().flushEntities();
        }
        try {
            transaction.attempt().begin(true);
            calls.process(slot, scope);
            if (flushEachItem) {
                flush(slot);
            }
            transaction.attempt().keep();
            return true;
        } catch (Exception e) {
            slot.output = null;
            slot.outcome = Slot.Outcome.PENDING;
            boolean undone = transaction.attempt().undo(false);
            if (!undone
                    && !flushEachItem
                    && transaction.usage().hasEntities()
                    && Faults.find(e, PersistenceException.class).isPresent()) {
                // A query may have flushed an earlier item's change, so this item is not proved to be the bad one.
                flushEachItem = true;
                slot.failures--;
                step.blame().forgive();
            } else if (!retryProcessing(slot, e)) {
                skip(slot, e);
            }
            if (!undone) {
                rewind(e);
            }
            return undone;
        }
    }

    private void flush(Slot slot) {
        try {
            transaction.usage().flushEntities();
        } catch (RuntimeException e) {
            slot.failed(Reject.Phase.PROCESS, e);
            throw e;
        }
    }

    /** Runs on a worker thread. Returns false if the failure will end the step, so that no more work is begun. */
    private boolean processAside(Slot slot, Scope worker) throws Exception {
        while (true) {
            try {
                calls.process(slot, worker);
                return true;
            } catch (Exception e) {
                if (!retryProcessing(slot, e)) {
                    slot.failure = e;
                    return policy.isSkippable(e);
                }
            }
        }
    }

    private boolean retryProcessing(Slot slot, Exception e) throws InterruptedException {
        boolean granted = policy.grantRetry(e, slot.failures);
        if (granted) {
            retrying(
                    RetryProcessListener.class,
                    listener -> listener.onRetryProcessException(slot.input, e),
                    slot.failures);
        }
        return granted;
    }

    /** Returns false if the chunk was rewound. */
    private boolean writeAll() throws Exception {
        boolean onlyWrites = !transaction.usage().isTouched();
        int hookMark = transaction.hooks().mark();
        while (!unwritten.isEmpty()) {
            Range range = unwritten.getFirst();
            List<Slot> waiting = awaitingWrite(range.from(), range.to());
            if (waiting.isEmpty()) {
                unwritten.pop();
                continue;
            }
            // The first write of an untouched transaction needs no savepoint: a rollback undoes it as well.
            beginWrite(rolledBack || !onlyWrites);
            try {
                callWriter(waiting, true);
                transaction.attempt().keep();
                unwritten.pop();
            } catch (Exception e) {
                boolean undone = transaction.attempt().undo(false);
                narrow(unwritten.pop(), waiting, e);
                countRollback();
                if (!undone && !onlyWrites) {
                    rewind(e);
                    return false;
                }
                if (!undone) {
                    transaction.restart(hookMark);
                    rewriteFromStart();
                }
            }
        }
        return true;
    }

    /** Decides what follows a failed write: its parts, the same again, a skip, or the end of the step. */
    private void narrow(Range range, List<Slot> waiting, Exception e) throws Exception {
        int failures = range.failures() + 1;
        if (e instanceof BadItemsException named && skipNamed(waiting, named)) {
            unwritten.push(new Range(range.from(), range.to(), 0));
        } else if (waiting.size() > 1 && policy.isSkippable(e)) {
            split(range, waiting);
            step.blame().forgive();
        } else if (policy.grantRetry(e, failures)) {
            retrying(
                    RetryWriteListener.class,
                    listener -> listener.onRetryWriteException(ItemCalls.outputs(waiting), e),
                    failures);
            unwritten.push(new Range(range.from(), range.to(), failures));
        } else if (waiting.size() == 1) {
            skip(waiting.get(0), e);
        } else {
            policy.blame(waiting, e);
            throw e;
        }
    }

    /** With entities each failure costs the transaction, and so all writes before it: many parts make for fewer failures. */
    private void split(Range range, List<Slot> waiting) {
        int parts = Math.min(waiting.size(), transaction.usage().hasEntities() ? PARTS_WITH_ENTITIES : 2);
        int to = range.to();
        for (long part = parts - 1L; part > 0; part--) {
            int from = (int) (waiting.get((int) (waiting.size() * part / parts)).number - slots.get(0).number);
            unwritten.push(new Range(from, to, 0));
            to = from;
        }
        unwritten.push(new Range(range.from(), to, 0));
    }

    /** Skips the items that the writer has named, and returns whether there were any. */
    private boolean skipNamed(List<Slot> waiting, BadItemsException named) throws Exception {
        boolean any = false;
        for (Slot slot : waiting) {
            BadItemException cause = named.causeFor(requireNonNull(slot.output));
            if (cause != null && policy.isSkippable(cause) && !policy.isRetryable(cause)) {
                skip(slot, cause);
                any = true;
            }
        }
        return any;
    }

    /** After a rollback, what had been written goes first again, as one write. */
    private void rewriteFromStart() {
        int done = unwritten.isEmpty() ? slots.size() : unwritten.getFirst().from();
        if (done > 0) {
            unwritten.push(new Range(0, done, 0));
        }
    }

    private void skip(Slot slot, Exception e) throws Exception {
        if (!policy.grantSkip(e)) {
            policy.blame(List.of(slot), e);
            throw e;
        }
        slot.failure = e;
        slot.outcome = Slot.Outcome.SKIPPED;
        step.blame().exactly(e, null);
        step.blame().forgive();
    }

    private <L> void retrying(Class<L> kind, ItemCalls.Notice<L> notice, int failures) throws InterruptedException {
        step.blame().forgive();
        ItemCalls.tell(step.listeners().of(kind), notice);
        policy.backOff(failures);
    }

    /** Listeners hear of a skip once the chunk is settled, and so once. */
    private void reportSkip(Slot slot, Exception e) {
        Listeners listeners = step.listeners();
        switch (requireNonNull(slot.failedIn)) {
            case READ -> ItemCalls.tell(listeners.of(SkipReadListener.class), listener -> listener.onSkipReadItem(e));
            case PROCESS ->
                ItemCalls.tell(
                        listeners.of(SkipProcessListener.class), listener -> listener.onSkipProcessItem(slot.input, e));
            case WRITE ->
                ItemCalls.tell(
                        listeners.of(SkipWriteListener.class),
                        listener -> listener.onSkipWriteItem(ItemCalls.outputs(List.of(slot)), e));
        }
    }

    /** One per chunk, however many tries the search takes. */
    private void countRollback() {
        if (!rolledBack) {
            rolledBack = true;
            step.ledger().countRollback();
        }
    }
}
