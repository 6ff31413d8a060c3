package io.nightshift.runtime.internal.remote;

import io.nightshift.persistence.internal.AssignmentStore;
import io.nightshift.persistence.internal.StepKey;
import io.nightshift.persistence.internal.StoredAssignment;
import io.nightshift.persistence.internal.StoredAssignment.Outcome;
import io.nightshift.runtime.internal.Faults;
import io.nightshift.runtime.internal.Platform;
import io.nightshift.runtime.internal.definition.Element;
import io.nightshift.runtime.internal.execution.JobRun;
import io.nightshift.runtime.internal.execution.Loan;
import io.nightshift.runtime.internal.execution.Mirror;
import io.nightshift.runtime.internal.execution.PartitionPlans;
import io.nightshift.runtime.internal.execution.StepRun;
import jakarta.batch.runtime.BatchStatus;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Has workers run one step's partitions, or a whole job, and follows them through the repository. */
public final class Dispatch implements AutoCloseable {
    private static final Duration POLL = Duration.ofMillis(100);

    /** Counts are read, and workers' leases looked at, once in this many polls. */
    private static final int SLOW_POLL = 4;

    private final JobRun run;
    private final @Nullable StepRun step;
    private final String pool;
    private final boolean resumable;
    private final AssignmentStore store;
    private final Mirror mirror;
    private final Outbox outbox;
    private final Caller caller;
    private final Thread follower;
    private final Map<Long, Awaited> awaited = new ConcurrentHashMap<>();
    private final Map<Integer, Consumer<byte[]>> analyzers = new ConcurrentHashMap<>();

    /** Collected data that the analyzer has, but that may still be in the repository. */
    private final Set<Long> delivered = new HashSet<>();

    private boolean closed;
    private long polls;

    private record Awaited(int partition, CompletableFuture<Outcome> outcome) {}

    /** Begins to follow the partitions of a step, or for null the whole job. */
    public Dispatch(JobRun run, @Nullable StepRun step, String pool) {
        this.run = run;
        this.step = step;
        this.pool = pool;
        Element job = run.admitted().job();
        this.resumable = !job.text("restartable").equalsIgnoreCase("false")
                && (step == null ? job : step.element())
                        .tree()
                        .noneMatch(element -> element.text("start-limit").equals("1"));
        this.store = run.repository().assignments();
        this.mirror = new Mirror(run, step == null ? null : step.key().name());
        this.outbox =
                new Outbox(run, Broker.queue(run.patiently(store::repositoryId), pool, step == null), mirror::warn);
        this.caller = new Caller(run, pool, step == null, outbox, mirror::warn);
        Platform platform = run.engine().platform();
        this.follower = platform.newThread("nightshift-dispatch-" + run.executionId(), this::follow);
        follower.start();
        Thread sender = platform.newThread("nightshift-outbox-" + run.executionId(), outbox);
        sender.setDaemon(true);
        sender.start();
    }

    static String name(String job, StoredAssignment assignment) {
        StepKey key = assignment.terms().partition();
        return (key == null ? "Job '" : "Partition " + key.partition() + " of step '" + key.name() + "' of job '") + job
                + "' (execution " + assignment.terms().executionId() + ")";
    }

    /** Returns when a worker has run the job, whose steps go to these pools. */
    public Outcome job(Map<String, String> stepPools) {
        return partition(StepKey.WHOLE, stepPools, data -> {});
    }

    /**
     * Returns when a worker has run the partition.
     *
     * @param collected is given its collector's data, serialised, on another thread
     */
    public Outcome partition(int number, Map<String, String> properties, Consumer<byte[]> collected) {
        if (run.stopper().isStopping()) {
            return Outcome.of(BatchStatus.STOPPED);
        }
        var given = new Properties();
        given.putAll(properties);
        var terms = new StoredAssignment.Terms(
                run.executionId(),
                step == null ? null : new StepKey(step.key().name(), number),
                step == null ? 0 : step.row().id(),
                pool,
                PartitionPlans.write(run.admitted().job(), 1, run.secrets().conceal(new Properties[] {given})),
                resumable);
        Loan loan = run.loan();
        var outcome = new CompletableFuture<Outcome>();
        analyzers.put(number, collected);
        synchronized (this) {
            if (closed) {
                return Outcome.of(BatchStatus.STOPPED);
            }
            long id = run.patiently(() ->
                    store.offer(terms, loan == null ? null : loan.assignment().hold()));
            awaited.put(id, new Awaited(number, outcome));
        }
        LockSupport.unpark(follower);
        return outcome.join();
    }

    private void follow() {
        try {
            while (!isOver()) {
                if (!awaited.isEmpty()) {
                    run.patiently(this::poll);
                }
                LockSupport.parkNanos(POLL.toNanos());
            }
        } catch (RuntimeException | Error e) {
            if (Faults.isConnectionLoss(e)) {
                mirror.crash();
            }
            // No later step may begin while a worker could still commit. The execution's end shuts them all out.
            run.stopper().abort("The workers could not be followed. " + Faults.describe(e));
            close();
            awaited.values().forEach(work -> work.outcome().completeExceptionally(e));
        } finally {
            outbox.close();
        }
    }

    private boolean isOver() {
        if (!awaited.isEmpty()) {
            return false;
        }
        synchronized (this) {
            return closed && awaited.isEmpty();
        }
    }

    /** May be repeated after a failure at any point. */
    private boolean poll() {
        Map<Long, Awaited> open = Map.copyOf(awaited);
        boolean slow = polls++ % SLOW_POLL == 0;
        if (run.stopper().isStopping()) {
            store.stop(open.keySet(), run.stopper().abortReason());
        }
        if (slow) {
            run.repository().workers().recover();
        }
        List<StoredAssignment> assignments = store.find(open.keySet());
        caller.review(assignments);
        // Read after the states, so that all the data of an ended partition reaches the analyzer before its status.
        passOnCollected();
        List<Outcome> outcomes = assignments.stream()
                .map(StoredAssignment::outcome)
                .filter(Objects::nonNull)
                .toList();
        if (slow || !outcomes.isEmpty()) {
            mirror.counts(open.values().stream().map(Awaited::partition).toList());
        }
        if (!outcomes.isEmpty()) {
            mirror.jobContext();
        }
        // A job may complete although one of its steps has failed.
        if (outcomes.stream().anyMatch(outcome -> step == null || outcome.status() != BatchStatus.COMPLETED)) {
            mirror.failures();
        }
        if (outcomes.stream().anyMatch(Outcome::crashed)) {
            mirror.crash();
        }
        for (StoredAssignment assignment : assignments) {
            Outcome outcome = assignment.outcome();
            if (outcome != null) {
                Objects.requireNonNull(awaited.remove(assignment.id()))
                        .outcome()
                        .complete(outcome);
            }
        }
        return true;
    }

    private void passOnCollected() {
        while (step != null) {
            List<AssignmentStore.Collected> some =
                    store.collected(run.executionId(), step.key().name());
            for (AssignmentStore.Collected data : some) {
                if (delivered.add(data.id())) {
                    analyzers.getOrDefault(data.partition(), unawaited -> {}).accept(data.data());
                }
            }
            if (!some.isEmpty()) {
                store.discardCollected(delivered);
                delivered.clear();
            }
            if (some.size() < AssignmentStore.COLLECTED_PER_READ) {
                return;
            }
        }
    }

    /** Offers nothing more. What is out is still followed to its end. */
    @Override
    public synchronized void close() {
        closed = true;
    }
}
