package io.nightshift.runtime.internal.execution;

import io.nightshift.explore.Reject;
import io.nightshift.persistence.internal.StepCommit;
import io.nightshift.persistence.internal.StepProgress;
import io.nightshift.persistence.internal.StepState;
import io.nightshift.persistence.internal.StoredStep;
import io.nightshift.persistence.internal.Tally;
import io.nightshift.spi.InputFingerprint;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** What the open transaction adds to a step's counts and records. None of it counts before the commit. */
public final class Ledger {
    private final List<StepCommit.NewReject> rejects = new ArrayList<>();
    private final List<StepCommit.Input> inputs = new ArrayList<>();
    private final Map<String, Long> notes = new ConcurrentHashMap<>();
    private final AtomicLong retries = new AtomicLong();
    private long rollbacks;
    private long read;
    private long written;
    private long filtered;
    private long skipEvents;
    private volatile @Nullable Double share;
    private byte @Nullable [] collected;

    /** @param before the counts with which the step's row begins */
    Ledger(Tally before) {
        rollbacks = before.rollbacks();
        retries.set(before.retries());
    }

    public void add(long moreRead, long moreWritten, long moreFiltered) {
        read += moreRead;
        written += moreWritten;
        filtered += moreFiltered;
    }

    public void reject(StepCommit.NewReject reject) {
        rejects.add(reject);
    }

    /** One skip as the limit counts it. */
    void countSkipEvents(int change) {
        skipEvents += change;
    }

    long skipEvents() {
        return skipEvents;
    }

    void countRetry() {
        retries.incrementAndGet();
    }

    public void countRollback() {
        rollbacks++;
    }

    void note(String what, long count) {
        notes.merge(what, count, (sum, more) -> sum + more == 0 ? null : sum + more);
    }

    void consumed(String step, InputFingerprint input) {
        inputs.add(new StepCommit.Input(input.file().toString(), step, input.size(), input.crc32c()));
    }

    void collect(byte[] data) {
        collected = data;
    }

    byte @Nullable [] collected() {
        return collected;
    }

    void progress(double done) {
        share = Double.isNaN(done) ? null : Math.max(0, Math.min(1, done));
    }

    /** The step's row as it will be once the transaction has committed. */
    StepCommit commit(long instanceId, StoredStep before, StepState state, Map<String, byte @Nullable []> jobContext) {
        var added = new Tally(
                read,
                written,
                filtered,
                skips(Reject.Phase.READ),
                skips(Reject.Phase.PROCESS),
                skips(Reject.Phase.WRITE),
                skipEvents,
                1,
                0,
                0);
        var progress =
                new StepProgress(withSetbacks(before.progress().tally().plus(added)), state, share, notesAfter(before));
        return new StepCommit(
                before.id(), instanceId, progress, jobContext, List.copyOf(rejects), List.copyOf(inputs), collected);
    }

    Map<String, Long> notesAfter(StoredStep before) {
        var all = new HashMap<>(before.progress().notes());
        notes.forEach((what, count) -> all.merge(what, count, Long::sum));
        return all;
    }

    Tally withSetbacks(Tally tally) {
        return tally.withSetbacks(rollbacks, retries.get());
    }

    void clear() {
        read = 0;
        written = 0;
        filtered = 0;
        skipEvents = 0;
        rejects.clear();
        inputs.clear();
        notes.clear();
        collected = null;
    }

    private long skips(Reject.Phase phase) {
        return rejects.isEmpty()
                ? 0
                : rejects.stream().filter(reject -> reject.phase() == phase).count();
    }
}
