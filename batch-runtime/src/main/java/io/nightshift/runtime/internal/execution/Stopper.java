package io.nightshift.runtime.internal.execution;

import io.nightshift.persistence.internal.Interruption;
import io.nightshift.runtime.internal.Engine;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Stops all threads of an execution. Its lock makes a stop reach all of them, and their steps, at one instant. */
public final class Stopper {
    private static final Duration INTERRUPT_AFTER = Duration.ofSeconds(3);

    private final Engine engine;
    private final Set<Strand> strands = new HashSet<>();
    private volatile boolean stopping;
    private volatile @Nullable Interruption interruption;
    private volatile @Nullable String abortReason;

    Stopper(Engine engine) {
        this.engine = engine;
    }

    public synchronized void join(Strand strand) {
        strands.add(strand);
        if (stopping) {
            strand.stop();
        }
    }

    public synchronized void leave(Strand strand) {
        strands.remove(strand);
        notifyAll();
    }

    /** Stops and awaits the flows and partitions that outlive the job's own thread. */
    public void awaitStrands() {
        synchronized (this) {
            if (strands.isEmpty()) {
                return;
            }
        }
        stop();
        synchronized (this) {
            while (!strands.isEmpty()) {
                try {
                    wait();
                } catch (InterruptedException stillMustWait) {
                    // The end must not be recorded while a strand can still commit.
                }
            }
        }
    }

    public boolean isStopping() {
        return stopping;
    }

    /** Makes every step end after its current chunk, and no other begin. Tells running batchlets, on this thread. */
    public void stop() {
        List<StepStopper> running;
        synchronized (this) {
            if (stopping) {
                return;
            }
            stopping = true;
            running = runningSteps();
            running.forEach(StepStopper::markStopping);
            strands.forEach(Strand::stop);
        }
        running.forEach(StepStopper::tellBatchlet);
    }

    /** Stops the job in a way that lets a scheduler resume it, unless it is already stopping. */
    void suspend(Interruption cause) {
        if (!stopping) {
            interruption = cause;
        }
        stop();
    }

    /** Stops the job and makes it FAILED. Steps that do not end soon are interrupted. */
    public void abort(String reason) {
        if (abortReason == null) {
            abortReason = reason;
        }
        var _ = engine.running().after(INTERRUPT_AFTER, () -> runningSteps().forEach(StepStopper::interrupt));
        stop();
    }

    public @Nullable String abortReason() {
        return abortReason;
    }

    private synchronized List<StepStopper> runningSteps() {
        return strands.stream()
                .map(Strand::step)
                .filter(Objects::nonNull)
                .map(StepRun::stopper)
                .toList();
    }

    /** Why the job was suspended, if it was. */
    @Nullable
    Interruption interruption() {
        return interruption;
    }
}
