package io.nightshift.runtime.internal.execution;

import com.ibm.jbatch.container.context.impl.StepContextImpl;
import io.nightshift.persistence.internal.Carried;
import io.nightshift.persistence.internal.StepCommit;
import io.nightshift.persistence.internal.StepKey;
import io.nightshift.persistence.internal.StepProgress;
import io.nightshift.persistence.internal.StepState;
import io.nightshift.persistence.internal.StoredStep;
import io.nightshift.persistence.internal.Tally;
import io.nightshift.runtime.internal.definition.Element;
import io.nightshift.spi.StepServices;
import java.io.Serializable;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One attempt at a step or partition in this process. */
public final class StepRun {
    private final Strand strand;
    private final JobRun run;
    private final Element element;
    private final StepContextImpl standard;
    private final boolean partitioned;
    private final Blame blame = new Blame();
    private final Ledger ledger;
    private final Lifetime lifetime = new Lifetime();
    private final Listeners listeners = new Listeners();
    private final StepContexts contexts;
    private final StepTransaction transaction;
    private final StepStopper stopper;
    private final StepServices services;
    private volatile StoredStep row;
    private volatile Allowance allowance;
    private @Nullable Runnable beforeCheckpoint;
    private boolean checkpointing;

    StepRun(
            Strand strand,
            Element element,
            StepContextImpl standard,
            StepContexts contexts,
            StoredStep row,
            Carried used) {
        this.strand = strand;
        this.run = strand.run();
        this.element = element;
        this.standard = standard;
        this.contexts = contexts;
        this.row = row;
        this.ledger = new Ledger(row.progress().tally());
        this.partitioned = strand.partition() == null && StepStart.runsInPartitions(run, element);
        this.allowance = strand.partition() == null
                ? new LocalAllowance(used)
                : strand.partition().allowance();
        this.transaction = new StepTransaction(this);
        this.stopper = new StepStopper(this);
        this.services = new StepView(this);
    }

    public Strand strand() {
        return strand;
    }

    public JobRun run() {
        return run;
    }

    public Element element() {
        return element;
    }

    public StepKey key() {
        return row.key();
    }

    /** The row as of the last commit. */
    public StoredStep row() {
        return row;
    }

    public StepContextImpl standardContext() {
        return standard;
    }

    public Blame blame() {
        return blame;
    }

    public Ledger ledger() {
        return ledger;
    }

    /** Holds the step's artifacts and step-scoped beans. */
    public Lifetime lifetime() {
        return lifetime;
    }

    public Listeners listeners() {
        return listeners;
    }

    public StepContexts contexts() {
        return contexts;
    }

    public StepTransaction transaction() {
        return transaction;
    }

    public StepStopper stopper() {
        return stopper;
    }

    /** Whether this is a step whose partitions do its work. */
    boolean isPartitioned() {
        return partitioned;
    }

    public StepServices services() {
        return services;
    }

    /** The counts as of the last commit; for a partitioned step, its partitions'. */
    public Tally tally() {
        if (checkpointing) {
            return ledger.commit(run.instanceId(), row, StepState.EMPTY, Map.of())
                    .progress()
                    .tally();
        }
        return partitioned
                ? run.steps().tallyOf(row)
                : ledger.withSetbacks(row.progress().tally());
    }

    /** What the step's partitions in this process share. */
    public Allowance allowance() {
        return allowance;
    }

    /** Stores a collector's data with the next commit or the step's end. Null is stored as no bytes. */
    public void collected(@Nullable Serializable data) {
        ledger.collect(data == null ? new byte[0] : run.engine().serializer().bytes(data, "the collector's data"));
    }

    /** Adds the counts of work that has committed elsewhere, and a note of where. The step's end stores both. */
    public void include(Tally elsewhere, String note) {
        StepProgress progress = row.progress();
        var notes = new HashMap<>(progress.notes());
        notes.put(note, 0L);
        update(row.withProgress(
                new StepProgress(progress.tally().plus(elsewhere), progress.state(), progress.share(), notes)));
    }

    /** Counts a skip against the limit, unless that is reached. */
    public boolean takeSkip(long limit) {
        boolean allowed = allowance.takeSkip(limit);
        ledger.countSkipEvents(allowed ? 1 : 0);
        return allowed;
    }

    /** Takes back a skip of the open transaction. */
    public void returnSkip() {
        allowance.returnSkips(1);
        ledger.countSkipEvents(-1);
    }

    /** Counts a retry against the limit, unless that is reached. */
    public boolean takeRetry(long limit) {
        boolean allowed = allowance.takeRetry(limit);
        if (allowed) {
            ledger.countRetry();
        }
        return allowed;
    }

    /** Stores a new plan. The partitions of any earlier plan no longer count. */
    public void plan(String plan) {
        update(run.patiently(() -> run.stepStore().plan(run.executionId(), row.id(), plan)));
        run.earlier().forgetPartitions(key().name());
        allowance = new LocalAllowance(Carried.NONE);
    }

    /** Sets what runs last in each checkpoint's transaction. It sees the counts as the commit will leave them. */
    public void beforeCheckpoint(Runnable action) {
        beforeCheckpoint = action;
    }

    void checkpointComes() {
        if (beforeCheckpoint != null) {
            checkpointing = true;
            try {
                beforeCheckpoint.run();
            } finally {
                checkpointing = false;
            }
        }
    }

    void committed(StepCommit commit) {
        update(row.withProgress(commit.progress()));
        contexts.job().committed(commit.jobContext());
        ledger.clear();
    }

    void rolledBack() {
        allowance.returnSkips(ledger.skipEvents());
        ledger.clear();
        ledger.countRollback();
    }

    void update(StoredStep next) {
        row = next;
        run.steps().record(next);
    }
}
