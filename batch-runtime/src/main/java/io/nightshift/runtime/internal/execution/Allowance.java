package io.nightshift.runtime.internal.execution;

import io.nightshift.persistence.internal.Carried;
import java.util.concurrent.atomic.AtomicLong;

/** The skips and retries that a step has used, over all its attempts and partitions. */
public final class Allowance {
    private final AtomicLong skips;
    private final AtomicLong retries;

    Allowance(Carried used) {
        skips = new AtomicLong(used.skipEvents());
        retries = new AtomicLong(used.retries());
    }

    boolean takeSkip(long limit) {
        return take(skips, limit);
    }

    /** Gives back the skips of a chunk that did not commit. */
    void returnSkips(long count) {
        skips.addAndGet(-count);
    }

    boolean takeRetry(long limit) {
        return take(retries, limit);
    }

    private static boolean take(AtomicLong used, long limit) {
        return used.getAndUpdate(count -> count < limit ? count + 1 : count) < limit;
    }
}
