package io.nightshift.runtime.internal.execution;

import io.nightshift.persistence.internal.Carried;
import java.util.concurrent.atomic.AtomicLong;

/** The allowance of a step that runs in one process. */
final class LocalAllowance implements Allowance {
    private final AtomicLong skips;
    private final AtomicLong retries;

    LocalAllowance(Carried used) {
        skips = new AtomicLong(used.skipEvents());
        retries = new AtomicLong(used.retries());
    }

    @Override
    public boolean takeSkip(long limit) {
        return take(skips, limit);
    }

    @Override
    public void returnSkips(long count) {
        skips.addAndGet(-count);
    }

    @Override
    public boolean takeRetry(long limit) {
        return take(retries, limit);
    }

    private static boolean take(AtomicLong used, long limit) {
        return used.getAndUpdate(count -> count < limit ? count + 1 : count) < limit;
    }
}
