package io.nightshift.jobs.internal;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Reads a source on a thread of its own, so that parsing overlaps with the database's work.
 *
 * <p>A failure keeps its place in the order: the consumer gets every item before it first. What is held at once is
 * bounded by weight.
 *
 * @param <T> the items
 */
public final class ReadAhead<T> implements AutoCloseable {
    private static final int BATCH_WEIGHT = 64 * 1024;
    private static final int MOST_WEIGHT = 8 * BATCH_WEIGHT;
    private static final int ITEM_WEIGHT = 32;

    private record Batch<T>(
            List<T> items,
            int weight,
            boolean last,
            @Nullable Throwable failure) {}

    private final BlockingQueue<Batch<T>> batches = new LinkedBlockingQueue<>();
    private final Semaphore room = new Semaphore(MOST_WEIGHT);
    private final Thread thread;
    private volatile boolean closed;
    private Batch<T> current = new Batch<>(List.of(), 0, false, null);
    private int next;

    /**
     * @param source returns null at its end
     * @param weight an item's rough size in characters
     */
    public ReadAhead(Callable<@Nullable T> source, ToIntFunction<T> weight) {
        thread = new Thread(() -> produce(source, weight), "nightshift-read-ahead");
        thread.setDaemon(true);
        thread.start();
    }

    /** The next item, or null at the end. */
    public @Nullable T next() throws Exception {
        while (next == current.items().size()) {
            if (current.failure() instanceof Error error) {
                throw error;
            } else if (current.failure() instanceof Exception exception) {
                throw exception;
            } else if (current.last()) {
                return null;
            }
            current = batches.take();
            next = 0;
            room.release(current.weight());
        }
        return current.items().get(next++);
    }

    /** Returns once the source is no longer in use. */
    @Override
    public void close() {
        closed = true;
        room.release(MOST_WEIGHT);
        try {
            thread.join();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void produce(Callable<@Nullable T> source, ToIntFunction<T> weight) {
        boolean last = false;
        while (!last && !closed) {
            Batch<T> batch = fill(source, weight);
            last = batch.last();
            batches.add(batch);
            room.acquireUninterruptibly(batch.weight());
        }
    }

    private Batch<T> fill(Callable<@Nullable T> source, ToIntFunction<T> weight) {
        var items = new ArrayList<T>();
        int total = 0;
        try {
            while (total < BATCH_WEIGHT) {
                T item = source.call();
                if (item == null) {
                    return new Batch<>(items, 0, true, null);
                }
                items.add(item);
                total += ITEM_WEIGHT + Math.min(weight.applyAsInt(item), MOST_WEIGHT);
            }
            return new Batch<>(items, Math.min(total, MOST_WEIGHT), false, null);
        } catch (Exception | Error e) {
            return new Batch<>(items, 0, true, e);
        }
    }
}
