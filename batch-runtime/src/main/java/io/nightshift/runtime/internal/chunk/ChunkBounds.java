package io.nightshift.runtime.internal.chunk;

import io.nightshift.runtime.internal.definition.Element;
import io.nightshift.spi.ItemOrigin;
import io.nightshift.spi.JobProperties;
import jakarta.batch.api.chunk.AbstractCheckpointAlgorithm;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * The standard's checkpoint policy {@code item}, with one more bound: a chunk also ends when its records, as far as their
 * reader tells their size, would take too much of the heap.
 */
public final class ChunkBounds extends AbstractCheckpointAlgorithm {
    private static final int DEFAULT_ITEMS = 10;
    private static final int DEFAULT_TIMEOUT = 180;
    // A character is held several times on its way, in two bytes each, and partitions share the heap.
    private static final long MOST_SIZE = Runtime.getRuntime().maxMemory() / 64;

    private final List<Slot> slots;
    private final int mostItems;
    private final long mostNanos;
    private final int timeout;
    private int items;
    private long size;
    private long begun;

    public ChunkBounds(ChunkWork work) {
        Element step = work.step.element();
        Element chunk = step.child("chunk").orElseThrow();
        slots = work.slots;
        mostItems = number(chunk.attribute("item-count"), DEFAULT_ITEMS);
        mostNanos = TimeUnit.SECONDS.toNanos(number(chunk.attribute("time-limit"), 0));
        timeout = step.property(JobProperties.TRANSACTION_TIMEOUT)
                .map(Integer::parseInt)
                .orElse(DEFAULT_TIMEOUT);
    }

    @Override
    public int checkpointTimeout() {
        return timeout;
    }

    @Override
    public void beginCheckpoint() {
        items = 0;
        size = 0;
        begun = System.nanoTime();
    }

    /** Called once after each read. */
    @Override
    public boolean isReadyToCheckpoint() {
        ItemOrigin origin = slots.isEmpty() ? null : slots.getLast().origin;
        size += origin == null ? 0 : origin.size();
        return ++items >= mostItems || size >= MOST_SIZE || (mostNanos > 0 && System.nanoTime() - begun >= mostNanos);
    }

    private static int number(@Nullable String text, int otherwise) {
        return text == null ? otherwise : Integer.parseInt(text);
    }
}
