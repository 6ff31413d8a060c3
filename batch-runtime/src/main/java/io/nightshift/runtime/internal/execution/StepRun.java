package io.nightshift.runtime.internal.execution;

import com.ibm.jbatch.container.context.impl.StepContextImpl;
import io.nightshift.NightshiftException;
import io.nightshift.explore.Failure;
import io.nightshift.persistence.internal.Carried;
import io.nightshift.persistence.internal.StepCommit;
import io.nightshift.persistence.internal.StepKey;
import io.nightshift.persistence.internal.StepProgress;
import io.nightshift.persistence.internal.StepState;
import io.nightshift.persistence.internal.StepStore;
import io.nightshift.persistence.internal.StoredStep;
import io.nightshift.persistence.internal.Tally;
import io.nightshift.runtime.internal.Faults;
import io.nightshift.runtime.internal.definition.Element;
import io.nightshift.spi.Durations;
import io.nightshift.spi.JobProperties;
import io.nightshift.spi.StepServices;
import jakarta.batch.runtime.BatchStatus;
import java.io.Serializable;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/** One attempt at a step or partition in this process. */
public final class StepRun {
    private final Strand strand;
    private final JobRun run;
    private final Element element;
    private final StepContextImpl standard;
    private final boolean partitioned;
    private final Thread thread = Thread.currentThread();
    private final Blame blame = new Blame();
    private final Ledger ledger;
    private final Lifetime lifetime = new Lifetime();
    private final Listeners listeners = new Listeners();
    private final StepContexts contexts;
    private final StepTransaction transaction;
    private final StepServices services;
    private volatile StoredStep row;
    private volatile Allowance allowance;
    private volatile @Nullable Runnable onStop;
    private @Nullable Future<?> timeout;
    private @Nullable Runnable beforeCheckpoint;
    private boolean checkpointing;

    /** Whether JBatch has the step in STARTED. Guarded by the run. */
    private boolean stoppable;

    private StepRun(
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
        this.partitioned = strand.partition() == null && runsInPartitions(run, element);
        this.allowance = strand.partition() == null
                ? new LocalAllowance(used)
                : strand.partition().allowance();
        this.transaction = new StepTransaction(this);
        this.services = new StepView(this);
    }

    /** Records a new attempt, which resumes the last one unless that completed. */
    static StepRun begin(Strand strand, StepContextImpl standard) {
        JobRun run = strand.run();
        StepKey key = strand.keyOf(standard.getStepName());
        Optional<StoredStep> last = run.earlier().attempt(key);
        Optional<StoredStep> resumed = last.filter(attempt -> !attempt.isComplete());
        String plan = resumed.map(StoredStep::plan).orElse(null);
        Carried earlier = plan != null && !key.isPartition()
                ? run.earlier().partitions(key.name()).stream()
                        .map(StoredStep::total)
                        .reduce(Carried.NONE, Carried::plus)
                : resumed.map(StoredStep::total).orElse(Carried.NONE);
        // The standard hands user data on even to a step that starts again after completing.
        StepState state = resumed.map(attempt -> attempt.progress().state())
                .orElse(StepState.EMPTY.withContexts(
                        last.map(attempt -> attempt.progress().state().userData())
                                .orElse(null),
                        null));
        var contexts = new StepContexts(
                standard, state, run.newContextView(), run.engine().serializer());
        var start = new StepStore.Start(key, last.map(StoredStep::startCount).orElse(0) + 1, earlier, state, plan);
        Optional<StoredStep> handedOver = resumed.filter(run::hasBegun);
        StoredStep row = run.patiently(() -> handedOver.isPresent()
                ? run.stepStore().carryOn(run.executionId(), key)
                : run.stepStore().begin(run.executionId(), start));
        run.replace(handedOver.orElse(row), row);
        return new StepRun(
                strand,
                strand.partition() == null
                        ? run.stepElement(key.name())
                        : strand.partition().step(),
                standard,
                contexts,
                row,
                earlier);
    }

    /** A step that has committed anything keeps its shape on a restart, or its items would be read again. */
    public static boolean runsInPartitions(JobRun run, Element step) {
        Optional<StoredStep> resumed =
                run.earlier().attempt(new StepKey(step.id(), StepKey.WHOLE)).filter(attempt -> !attempt.isComplete());
        boolean planned = resumed.filter(attempt -> attempt.plan() != null).isPresent();
        if (!step.hasPartitions()) {
            if (planned
                    && run.earlier().partitions(step.id()).stream()
                            .anyMatch(partition -> partition.total().read() > 0)) {
                throw new NightshiftException(
                        "Step '" + step.id()
                                + "' has committed items in partitions, but the job no longer partitions it. Restore its <partition> element, then run it again.");
            }
            return false;
        }
        return planned
                || (resumed.filter(attempt -> attempt.total().read() > 0).isEmpty()
                        && step.property(JobProperties.PARTITIONS)
                                .filter("1"::equals)
                                .isEmpty());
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
                ? run.tallyOf(row)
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

    private void update(StoredStep next) {
        row = next;
        run.record(next);
    }

    /** JBatch has set the step to STARTED. */
    public void started() {
        synchronized (run) {
            stoppable = true;
            if (run.isStopping()) {
                markStopping();
            }
        }
        if (!key().isPartition()) {
            timeout = element.property(JobProperties.TIMEOUT)
                    .map(Durations::parse)
                    .map(limit -> run.engine()
                            .running()
                            .after(
                                    limit,
                                    () -> run.abort("Step '" + key().name() + "' ran longer than its time limit of "
                                            + Durations.format(limit) + " (" + JobProperties.TIMEOUT
                                            + "). Run the job again to go on from its checkpoint.")))
                    .orElse(null);
        }
    }

    /** JBatch is about to look at, or set, the step's status. A stop is either wholly before this or wholly after. */
    public void statusChanges(BatchStatus status) {
        synchronized (run) {
            stoppable &= status == BatchStatus.STARTED;
        }
    }

    /** Lets no later stop change the step's outcome, and returns its status. */
    public BatchStatus closeToStops() {
        synchronized (run) {
            stoppable = false;
            return standard.getBatchStatus();
        }
    }

    void markStopping() {
        if (stoppable) {
            standard.setBatchStatus(BatchStatus.STOPPING);
        }
    }

    /** Sets what a stop calls while a batchlet runs. */
    public void onStop(@Nullable Runnable action) {
        onStop = action;
    }

    void tellBatchlet() {
        Runnable action = onStop;
        if (action != null) {
            Scope scope = Scope.assist(this);
            try {
                action.run();
            } finally {
                scope.leave();
            }
        }
    }

    void interrupt() {
        synchronized (run) {
            if (stoppable && !partitioned) {
                thread.interrupt();
            }
        }
    }

    void end(BatchStatus reached, String exitStatus) {
        statusChanges(reached);
        if (timeout != null) {
            timeout.cancel(false);
        }
        BatchStatus status = reached;
        if (transaction.rollBackLeak()) {
            status = BatchStatus.FAILED;
        }
        if (run.abortReason() != null
                && status != BatchStatus.COMPLETED
                && (status == BatchStatus.STOPPED || !partitioned)) {
            status = BatchStatus.FAILED;
            blame.exactly(blame.cause(), run.abortReason());
        }
        StepState state = row.progress().state();
        Map<String, byte @Nullable []> jobChanges = Map.of();
        try {
            if (status == BatchStatus.COMPLETED) {
                element.property(JobProperties.PROMOTE).ifPresent(contexts::promote);
            }
            StepContexts.Snapshot snapshot = contexts.snapshot();
            state = state.withContexts(snapshot.userData(), snapshot.context());
            jobChanges = contexts.job().changes(snapshot.job());
        } catch (NightshiftException unserialisable) {
            blame.first(unserialisable);
            status = BatchStatus.FAILED;
        }
        lifetime.end();
        var progress = new StepProgress(
                ledger.withSetbacks(row.progress().tally()),
                state,
                row.progress().share(),
                ledger.notesAfter(row));
        Failure cause = status == BatchStatus.FAILED ? failure() : null;
        if (cause != null
                && Optional.ofNullable(blame.cause())
                        .filter(Faults::isConnectionLoss)
                        .isPresent()) {
            run.lostConnection();
        }
        Failure failure = cause == null ? null : run.secrets().mask(cause);
        var ending = new StepStore.Ending(
                status,
                exitStatus.equals(reached.name())
                        ? status.name()
                        : run.secrets().mask(exitStatus),
                progress,
                jobChanges,
                partitioned,
                failure,
                ledger.collected());
        update(run.patiently(() -> run.stepStore().end(run.executionId(), row.id(), ending)));
        contexts.job().committed(jobChanges);
        if (failure != null) {
            run.failureStored(failure);
        }
        transaction.stepEnded();
        if (status == BatchStatus.FAILED && reached == BatchStatus.COMPLETED) {
            // JBatch has already decided to go on to the next step.
            strand.standardContext().setBatchStatus(BatchStatus.FAILED);
        }
    }

    private @Nullable Failure failure() {
        Optional<Failure> own = blame.failure(key());
        if (partitioned && run.hasFailuresIn(key().name()) && blame.cause() == null) {
            return null;
        }
        return own.orElseGet(() -> new Failure(
                key().name(),
                key().partitionOrNull(),
                "JBatch failed the step without an exception from its artifacts. Its log, com.ibm.jbatch, has the reason.",
                null));
    }
}
