package io.nightshift.runtime.internal.chunk;

import io.nightshift.runtime.internal.definition.Element;
import io.nightshift.runtime.internal.execution.StepContexts;
import io.nightshift.runtime.internal.execution.StepRun;
import io.nightshift.runtime.internal.execution.StepTransaction;
import io.nightshift.spi.JobProperties;
import java.io.Serializable;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A chunk step as JBatch's loop sees it: a reader and a writer that keep the real checkpoints and the counts.
 *
 * <p>JBatch's own checkpoints stay empty, since it cannot read arrays back and reads without a filter.
 */
public abstract sealed class ChunkWork permits StandardChunks, IsolatingChunks {
    final StepRun step;
    final StepTransaction transaction;
    final ItemCalls calls;
    final FaultPolicy policy;

    /** The items of the open transaction. */
    final List<Slot> slots = new ArrayList<>();

    boolean exhausted;
    private int serial = -1;
    private long numberBefore;
    private boolean writeTried;

    ChunkWork(StepRun step, Function<Element, Object> create) {
        Element chunk = step.element().child("chunk").orElseThrow();
        this.step = step;
        this.transaction = step.transaction();
        this.policy = new FaultPolicy(step, chunk);
        this.calls = new ItemCalls(step, chunk, create);
    }

    /**
     * Whether Nightshift, rather than JBatch, handles the step's skips and retries.
     *
     * @param typedWriter whether its writer is one that may be called again with a part of a list
     */
    public static boolean isolates(Element step, boolean typedWriter) {
        boolean wanted =
                step.property(JobProperties.ISOLATE).map(Boolean::parseBoolean).orElse(typedWriter);
        return concurrency(step) > 1
                || (wanted
                        && step.child("chunk")
                                .filter(FaultPolicy::toleratesFaults)
                                .isPresent());
    }

    static int concurrency(Element step) {
        return step.property(JobProperties.CONCURRENCY).map(Integer::parseInt).orElse(1);
    }

    /** Makes the step's reader, processor and writer. */
    public static ChunkWork create(StepRun step, boolean isolating, Function<Element, Object> create) {
        return isolating ? new IsolatingChunks(step, create) : new StandardChunks(step, create);
    }

    /** The next thing for JBatch to count as an item; null at the end. */
    abstract @Nullable Object read() throws Exception;

    /** Writes the chunk. */
    abstract void write() throws Exception;

    /** Called before the first read of each transaction. */
    abstract void chunkBegins();

    /** Forgets the items of a transaction that has ended. */
    final void enterChunk() {
        if (serial != transaction.serial()) {
            serial = transaction.serial();
            numberBefore = step.row().total().read();
            slots.clear();
            writeTried = false;
            chunkBegins();
        }
    }

    final Slot addSlot() {
        var slot = new Slot(numberBefore + slots.size() + 1);
        slots.add(slot);
        return slot;
    }

    final List<Slot> awaitingWrite(int from, int to) {
        var waiting = new ArrayList<Slot>(Math.max(0, to - from));
        for (int i = from; i < Math.min(to, slots.size()); i++) {
            if (slots.get(i).awaitsWriting()) {
                waiting.add(slots.get(i));
            }
        }
        return waiting;
    }

    /** Calls the writer. A chunk's first write may wait for the commit, if nothing has gone wrong in it so far. */
    final void callWriter(List<Slot> waiting, boolean mayWait) throws Exception {
        boolean first = !writeTried;
        writeTried = true;
        boolean waits = mayWait && first && !exhausted && count(Slot.Outcome.SKIPPED) == 0;
        calls.write(waiting, waits ? this::writeAfterAll : null);
    }

    /** Does a write that waited in vain, and counts the chunk anew. */
    private void writeAfterAll() throws Exception {
        step.ledger().add(-slots.size(), -count(Slot.Outcome.WRITTEN), -count(Slot.Outcome.FILTERED));
        for (Slot slot : slots) {
            if (slot.outcome == Slot.Outcome.WRITTEN) {
                slot.outcome = Slot.Outcome.PENDING;
            }
        }
        write();
        countItems();
    }

    private int count(Slot.Outcome outcome) {
        int count = 0;
        for (Slot slot : slots) {
            count += slot.outcome == outcome ? 1 : 0;
        }
        return count;
    }

    /** Begins a write that can be undone, changes to the contexts included. */
    final void beginWrite(boolean savepoint) throws SQLException {
        transaction.attempt().begin(savepoint);
        StepContexts.Snapshot before = step.contexts().snapshot();
        transaction.hooks().onUndo(() -> step.contexts().restore(before));
        if (savepoint && transaction.usage().isTouched()) {
            transaction.attempt().protectJobDatabase();
        }
    }

    private void countItems() {
        long written = 0;
        long filtered = 0;
        for (Slot slot : slots) {
            switch (slot.outcome) {
                case WRITTEN -> written++;
                case FILTERED -> filtered++;
                case SKIPPED -> step.ledger().reject(step.run().secrets().mask(slot.reject()));
                case PENDING ->
                    throw new IllegalStateException(slot.position() + " was neither written, filtered nor skipped");
            }
        }
        step.ledger().add(slots.size(), written, filtered);
    }

    private void checkpoint() throws Exception {
        countItems();
        if (exhausted) {
            calls.finish();
        }
        transaction.checkpoint(calls.positions());
    }

    private <T> @Nullable T blaming(Callable<@Nullable T> call) throws Exception {
        try {
            return call.call();
        } catch (Exception | Error e) {
            step.blame().first(e);
            throw e;
        }
    }

    public final jakarta.batch.api.chunk.ItemReader reader() {
        return new jakarta.batch.api.chunk.ItemReader() {
            @Override
            public void open(@Nullable Serializable unused) throws Exception {
                exhausted = false;
                calls.openInput();
            }

            @Override
            public @Nullable Object readItem() throws Exception {
                try {
                    enterChunk();
                    return read();
                } catch (Exception | Error e) {
                    step.blame().first(e);
                    throw e;
                }
            }

            @Override
            public @Nullable Serializable checkpointInfo() throws Exception {
                return blaming(() -> {
                    checkpoint();
                    return null;
                });
            }

            @Override
            public void close() throws Exception {
                calls.closeInput();
            }
        };
    }

    public final jakarta.batch.api.chunk.ItemWriter writer() {
        return new jakarta.batch.api.chunk.AbstractItemWriter() {
            @Override
            public void open(@Nullable Serializable unused) throws Exception {
                calls.writer.open();
            }

            @Override
            public void writeItems(List<Object> alreadyInTheSlots) throws Exception {
                blaming(() -> {
                    write();
                    return null;
                });
            }

            @Override
            public void close() throws Exception {
                calls.writer.close();
            }
        };
    }
}
