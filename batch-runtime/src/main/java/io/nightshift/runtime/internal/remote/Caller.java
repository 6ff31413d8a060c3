package io.nightshift.runtime.internal.remote;

import io.nightshift.persistence.internal.StoredAssignment;
import io.nightshift.persistence.internal.WorkerStore.Presence;
import io.nightshift.runtime.internal.execution.JobRun;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/**
 * Sees to it that work on offer finds a worker. The broker delivers and redelivers; this makes up for the calls that it
 * has lost, or given to a frozen worker. A call too many costs a worker one query. Not thread-safe.
 */
final class Caller {
    /** How long a worker may have room, with the work still on offer, before the call counts as lost. */
    private static final Duration FIRST_PATIENCE = Duration.ofSeconds(2);

    private static final int MOST_DOUBLINGS = 5;
    private static final int CALLS_BEFORE_WARNING = 3;

    private final JobRun run;
    private final String pool;
    private final boolean jobs;
    private final Outbox outbox;
    private final Consumer<String> warn;
    private final Map<Long, Offer> offers = new HashMap<>();
    private boolean saidEmpty;
    private boolean saidUnanswered;

    /** One spell of an assignment's being on offer. */
    private static final class Offer {
        final StoredAssignment assignment;
        int repeats;
        long roomSince = System.nanoTime();
        long hopelessSince = System.nanoTime();

        Offer(StoredAssignment assignment) {
            this.assignment = assignment;
        }
    }

    Caller(JobRun run, String pool, boolean jobs, Outbox outbox, Consumer<String> warn) {
        this.run = run;
        this.pool = pool;
        this.jobs = jobs;
        this.outbox = outbox;
        this.warn = warn;
    }

    /** Takes in the latest state of the open assignments. */
    void review(List<StoredAssignment> assignments) {
        boolean queueMoves = false;
        for (StoredAssignment assignment : assignments) {
            if (assignment.offered()) {
                callIfNew(assignment);
            } else {
                queueMoves |= offers.remove(assignment.id()) != null;
            }
        }
        if (offers.isEmpty()) {
            return;
        }
        List<Presence> workers = run.repository().workers().present(pool, jobs);
        if (workers.isEmpty() && !saidEmpty) {
            warn.accept("Waiting for a worker: the pool '" + pool + "' has none that takes "
                    + (jobs ? "jobs" : "partitions") + ". Start one with: nightshift worker --pool " + pool);
        }
        saidEmpty = workers.isEmpty();
        for (Offer offer : offers.values()) {
            pursue(offer, workers, queueMoves);
        }
    }

    private void callIfNew(StoredAssignment assignment) {
        Offer known = offers.get(assignment.id());
        if (known == null
                || known.assignment.attempt() != assignment.attempt()
                || !known.assignment.declinedBy().equals(assignment.declinedBy())) {
            offers.put(assignment.id(), new Offer(assignment));
            outbox.send(assignment);
            if (assignment.note() != null) {
                warn.accept(Dispatch.name(run.admitted().instance().jobName(), assignment) + " is offered again. "
                        + assignment.note());
            }
        }
    }

    private void pursue(Offer offer, List<Presence> workers, boolean queueMoves) {
        long now = System.nanoTime();
        StoredAssignment assignment = offer.assignment;
        List<Presence> willing = workers.stream()
                .filter(worker -> !assignment.declinedBy().contains(worker.token()))
                .toList();
        if (queueMoves || outbox.holds(assignment.id()) || willing.stream().noneMatch(Presence::hasRoom)) {
            offer.roomSince = now;
        }
        if (workers.isEmpty() || !willing.isEmpty()) {
            offer.hopelessSince = now;
        }
        String refusal = outbox.refusal();
        if (refusal != null) {
            run.repository().assignments().giveUp(assignment.id(), refusal);
        } else if (now - offer.hopelessSince > run.repository().leases().lease().toNanos()) {
            run.repository()
                    .assignments()
                    .giveUp(assignment.id(), "No worker of the pool '" + pool + "' can run it. " + assignment.note());
        } else if (now - offer.roomSince > FIRST_PATIENCE.toNanos() << Math.min(offer.repeats, MOST_DOUBLINGS)) {
            offer.roomSince = now;
            outbox.send(assignment);
            if (++offer.repeats == CALLS_BEFORE_WARNING && !saidUnanswered) {
                saidUnanswered = true;
                warn.accept("The pool '" + pool
                        + "' has workers with room, but none takes the work. Check that they reach the same broker.");
            }
        }
    }
}
