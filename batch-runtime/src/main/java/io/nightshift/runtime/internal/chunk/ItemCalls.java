package io.nightshift.runtime.internal.chunk;

import static java.util.Objects.requireNonNull;

import io.nightshift.NightshiftException;
import io.nightshift.explore.Reject;
import io.nightshift.item.ItemProcessor;
import io.nightshift.item.ItemReader;
import io.nightshift.item.ItemWriter;
import io.nightshift.persistence.internal.StepState;
import io.nightshift.runtime.internal.Faults;
import io.nightshift.runtime.internal.definition.Element;
import io.nightshift.runtime.internal.execution.Scope;
import io.nightshift.runtime.internal.execution.StepRun;
import io.nightshift.runtime.internal.execution.StepTransaction;
import io.nightshift.spi.StatementWriter;
import io.nightshift.spi.StepObserver;
import io.nightshift.spi.StepServices;
import jakarta.batch.api.chunk.listener.ChunkListener;
import jakarta.batch.api.chunk.listener.ItemProcessListener;
import jakarta.batch.api.chunk.listener.ItemReadListener;
import jakarta.batch.api.chunk.listener.ItemWriteListener;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Calls a step's reader, processor and writer, each between its listeners. */
final class ItemCalls {
    final CheckpointedStream<ItemReader<?>> reader;
    final @Nullable CheckpointedStream<ItemProcessor<Object, ?>> processor;
    final CheckpointedStream<ItemWriter<Object>> writer;
    private final StepTransaction transaction;
    private final Scope scope = Scope.current();
    private final boolean observed;

    /** Whether no listener could expect to find the write done before the commit. */
    private final boolean unwatched;

    private final ItemReadListener[] readListeners;
    private final ItemProcessListener[] processListeners;
    private final ItemWriteListener[] writeListeners;

    /** @param create makes the artifact that an element names */
    ItemCalls(StepRun step, Element chunk, Function<Element, Object> create) {
        Element readerElement = chunk.child("reader").orElseThrow();
        Element writerElement = chunk.child("writer").orElseThrow();
        reader = new CheckpointedStream<>(
                step, readerElement, TypedArtifacts.reader(create.apply(readerElement)), StepState::reader);
        processor = chunk.child("processor")
                .map(element -> new CheckpointedStream<ItemProcessor<Object, ?>>(
                        step, element, TypedArtifacts.processor(create.apply(element)), StepState::processor))
                .orElse(null);
        writer = new CheckpointedStream<>(
                step, writerElement, TypedArtifacts.writer(create.apply(writerElement)), StepState::writer);
        transaction = step.transaction();
        observed = step.run().engine().platform().observer() != null;
        readListeners = step.listeners().of(ItemReadListener.class).toArray(ItemReadListener[]::new);
        processListeners = step.listeners().of(ItemProcessListener.class).toArray(ItemProcessListener[]::new);
        writeListeners = step.listeners().of(ItemWriteListener.class).toArray(ItemWriteListener[]::new);
        unwatched = writeListeners.length == 0
                && step.listeners().of(ChunkListener.class).isEmpty();
    }

    void openInput() throws Exception {
        reader.open();
        if (processor != null) {
            processor.open();
        }
    }

    void closeInput() throws Exception {
        try (AutoCloseable input = reader::close) {
            if (processor != null) {
                processor.close();
            }
        }
    }

    void finish() throws Exception {
        reader.finish();
        if (processor != null) {
            processor.finish();
        }
        writer.finish();
    }

    StepState positions() throws Exception {
        return new StepState(
                reader.checkpoint(),
                processor == null ? null : processor.checkpoint(),
                writer.checkpoint(),
                null,
                null);
    }

    /** Fills the slot, and returns false at the end of the input. A retry keeps an item that only a listener refused. */
    boolean read(Slot slot) throws Exception {
        try {
            for (ItemReadListener listener : readListeners) {
                listener.beforeRead();
            }
            if (slot.input == null) {
                scope.use(reader.properties);
                slot.input = reader.artifact.read();
                slot.origin = slot.input == null ? null : reader.artifact.origin();
            }
            if (observed && slot.input != null) {
                transaction.observe(StepObserver.Point.READ, slot.number);
            }
            for (ItemReadListener listener : readListeners) {
                listener.afterRead(slot.input);
            }
            return slot.input != null;
        } catch (Exception e) {
            slot.failed(Reject.Phase.READ, e);
            tell(readListeners, listener -> listener.onReadError(e));
            throw e;
        }
    }

    /** Sets the slot's output, or marks it filtered. Any thread that has the step's scope may call it. */
    void process(Slot slot, Scope caller) throws Exception {
        Object item = requireNonNull(slot.input);
        if (processor == null && !observed) {
            slot.output = item;
            return;
        }
        try {
            if (observed) {
                transaction.observe(StepObserver.Point.PROCESS, slot.number);
            }
            Object result = processor == null ? item : process(processor, item, caller);
            slot.output = result;
            if (result == null) {
                slot.outcome = Slot.Outcome.FILTERED;
            }
        } catch (Exception e) {
            slot.failed(Reject.Phase.PROCESS, e);
            tell(processListeners, listener -> listener.onProcessError(item, e));
            throw e;
        }
    }

    private @Nullable Object process(CheckpointedStream<ItemProcessor<Object, ?>> stream, Object item, Scope caller)
            throws Exception {
        for (ItemProcessListener listener : processListeners) {
            listener.beforeProcess(item);
        }
        caller.use(stream.properties);
        Object result = stream.artifact.process(item);
        for (ItemProcessListener listener : processListeners) {
            listener.afterProcess(item, result);
        }
        return result;
    }

    /**
     * Writes the slots' outputs, and flushes, so that what the database refuses counts as this write's failure.
     *
     * @param again if the write may wait for the commit, how to repeat it should that fail
     */
    void write(List<Slot> slots, StepServices.@Nullable Action again) throws Exception {
        List<Object> items = outputs(slots);
        try {
            for (ItemWriteListener listener : writeListeners) {
                listener.beforeWrite(items);
            }
            scope.use(writer.properties);
            if (again == null || !hold(items, again)) {
                writer.artifact.write(items);
            }
            transaction.usage().flushEntities();
            for (int i = 0; observed && i < slots.size(); i++) {
                transaction.observe(StepObserver.Point.WRITE, slots.get(i).number);
            }
            for (ItemWriteListener listener : writeListeners) {
                listener.afterWrite(items);
            }
        } catch (Exception e) {
            slots.forEach(slot -> slot.failed(Reject.Phase.WRITE, e));
            tell(writeListeners, listener -> listener.onWriteError(items, e));
            throw e;
        }
    }

    private boolean hold(List<Object> items, StepServices.Action again) throws Exception {
        if (!(unwatched
                && transaction.canHoldWrite()
                && writer.artifact instanceof StatementWriter<Object> statements)) {
            return false;
        }
        Optional<StatementWriter.Write> write = statements.statementFor(items);
        write.ifPresent(statement -> transaction.hold(statement, again));
        return write.isPresent();
    }

    static List<Object> outputs(List<Slot> slots) {
        var items = new ArrayList<Object>(slots.size());
        for (Slot slot : slots) {
            items.add(requireNonNull(slot.output));
        }
        return items;
    }

    /** A call on a listener. */
    interface Notice<L> {
        void give(L listener) throws Exception;
    }

    private static <L> void tell(L[] listeners, Notice<L> notice) {
        tell(Arrays.asList(listeners), notice);
    }

    /** Tells listeners of a failure, skip or retry. One that throws there fails the step. */
    static <L> void tell(List<L> listeners, Notice<L> notice) {
        for (L listener : listeners) {
            try {
                notice.give(listener);
            } catch (Exception e) {
                throw new NightshiftException("A listener failed: " + Faults.describe(e), e);
            }
        }
    }
}
