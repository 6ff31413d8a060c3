package io.nightshift.runtime.internal.chunk;

import io.nightshift.runtime.internal.execution.Scope;
import io.nightshift.runtime.internal.execution.StepRun;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;

/** Processes a chunk's items on several threads. Results stay in their slots, so order and checkpoints are kept. */
final class ConcurrentProcessing {
    private final StepRun step;
    private final int threads;
    private final ExecutorService pool;

    /** One item's work. */
    interface Work {
        /** Returns false if the later items need not be begun. */
        boolean process(Slot slot, Scope worker) throws Exception;
    }

    ConcurrentProcessing(StepRun step, int threads) {
        this.step = step;
        this.threads = threads;
        this.pool = Executors.newFixedThreadPool(
                threads,
                work -> step.run()
                        .engine()
                        .platform()
                        .newThread("nightshift-process-" + step.key().name(), work));
        step.lifetime().atEnd(pool::shutdownNow);
    }

    /** Returns when every item that was begun has ended. Items are begun in order. */
    void run(List<Slot> slots, Work work) throws InterruptedException, ExecutionException {
        var next = new AtomicInteger();
        Callable<Boolean> worker = () -> {
            Scope scope = Scope.assist(step);
            try (AutoCloseable request = step.run().engine().requestScope()) {
                int index;
                while ((index = next.getAndIncrement()) < slots.size() && work.process(slots.get(index), scope)) {
                    if (Thread.interrupted()) {
                        throw new InterruptedException();
                    }
                }
                return true;
            } finally {
                next.set(slots.size());
                scope.leave();
            }
        };
        for (Future<Boolean> done : pool.invokeAll(Collections.nCopies(Math.min(threads, slots.size()), worker))) {
            done.get();
        }
    }
}
