package io.nightshift.runtime.internal.execution;

import io.nightshift.operations.LogLine;
import java.time.Instant;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What an execution has logged and not yet stored. Logging never waits for the database. */
final class RunLog {
    private static final int MOST_LINES = 2_000;

    private final JobRun run;
    private final Queue<LogLine> pending = new ConcurrentLinkedQueue<>();
    private final AtomicLong lines = new AtomicLong();

    RunLog(JobRun run) {
        this.run = run;
    }

    void add(Instant time, String level, @Nullable String step, Supplier<String> message) {
        long number = lines.incrementAndGet();
        if (number <= MOST_LINES) {
            pending.add(new LogLine(0, time, level, step, run.secrets().maskDiagnostic(message.get())));
        } else if (number == MOST_LINES + 1) {
            pending.add(new LogLine(
                    0,
                    time,
                    "WARNING",
                    null,
                    "Only the first " + MOST_LINES + " lines are kept here. The process's own log has the rest."));
        }
    }

    /** Stores the pending lines. If that fails they stay pending: a log is not worth failing a job for. */
    synchronized void flush() {
        if (pending.isEmpty()) {
            return;
        }
        List<LogLine> batch = List.copyOf(pending);
        try {
            run.repository().operating().logs().append(run.executionId(), batch);
            batch.forEach(line -> pending.remove());
        } catch (RuntimeException e) {
            System.getLogger(RunLog.class.getName()).log(System.Logger.Level.DEBUG, "Log lines not stored", e);
        }
    }
}
