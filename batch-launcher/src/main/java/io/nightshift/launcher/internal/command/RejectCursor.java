package io.nightshift.launcher.internal.command;

import io.nightshift.explore.JobExplorer;
import io.nightshift.explore.Reject;
import java.util.ArrayDeque;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** An execution's rejects, oldest first, fetched a page at a time. */
final class RejectCursor implements Iterator<Reject> {
    private static final int FETCH_SIZE = 1000;

    private final JobExplorer explorer;
    private final long executionId;
    private final @Nullable String step;
    private final Queue<Reject> fetched = new ArrayDeque<>();
    private long afterId;
    private boolean exhausted;

    /** Without a {@code step}, it gives those of every step. */
    RejectCursor(JobExplorer explorer, long executionId, long afterId, @Nullable String step) {
        this.explorer = explorer;
        this.executionId = executionId;
        this.afterId = afterId;
        this.step = step;
    }

    @Override
    public boolean hasNext() {
        while (fetched.isEmpty() && !exhausted) {
            List<Reject> page = explorer.rejects(executionId, afterId, FETCH_SIZE);
            exhausted = page.size() < FETCH_SIZE;
            for (Reject reject : page) {
                afterId = reject.id();
                if (step == null || step.equals(reject.step())) {
                    fetched.add(reject);
                }
            }
        }
        return !fetched.isEmpty();
    }

    @Override
    public Reject next() {
        if (!hasNext()) {
            throw new NoSuchElementException();
        }
        return fetched.remove();
    }
}
