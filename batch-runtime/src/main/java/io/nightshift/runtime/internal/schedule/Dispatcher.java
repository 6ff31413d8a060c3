package io.nightshift.runtime.internal.schedule;

import io.nightshift.launch.JobRequest;
import io.nightshift.launch.Launch;
import io.nightshift.launch.LaunchResult;
import io.nightshift.operations.Firing;
import io.nightshift.persistence.internal.FiringStore;
import io.nightshift.persistence.internal.Interruption;
import io.nightshift.persistence.internal.StoredFiring;
import io.nightshift.runtime.internal.Engine;
import io.nightshift.runtime.internal.Faults;
import io.nightshift.runtime.internal.execution.Restrictions;
import io.nightshift.runtime.internal.launch.Admission;
import jakarta.batch.runtime.BatchStatus;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Starts, resumes and closes firings.
 *
 * <p>A firing is tied to its instance in the transaction that records the execution. So it starts once, wherever a
 * process dies, and any process can take it from there.
 */
final class Dispatcher {
    /** The schedule of the firings that resume runs which were started by hand and stopped by their window. */
    private static final String WINDOW = "(window)";

    private final Engine engine;
    private final Timetable timetable;
    private final Webhook webhook;

    private final BooleanSupplier closing;
    private final Map<String, String> deployed;

    /** Another process has acted on the firing, or has started an earlier one. */
    private static final class Overtaken extends RuntimeException {}

    Dispatcher(Engine engine, Timetable timetable, Webhook webhook, BooleanSupplier closing) {
        this.engine = engine;
        this.deployed = engine.catalog().namesById();
        this.closing = closing;
        this.timetable = timetable;
        this.webhook = webhook;
    }

    /** The open firings by schedule, each list oldest first. */
    Map<String, List<StoredFiring>> queues() {
        engine.running().recoverOthers();
        return firings().open().stream()
                .collect(Collectors.groupingBy(
                        firing -> firing.shown().schedule(), LinkedHashMap::new, Collectors.toList()));
    }

    void adoptRunsStoppedByWindows() {
        if (timetable.hasWindows()) {
            firings()
                    .add(engine.platform().repository().operating().standings().stoppedByWindow().stream()
                            .filter(stopped -> deployed.containsKey(stopped.jobName()))
                            .map(stopped -> new StoredFiring.New(
                                    WINDOW,
                                    "execution " + stopped.id(),
                                    stopped.jobName(),
                                    now(),
                                    Map.of(),
                                    Firing.State.STARTED,
                                    null,
                                    null,
                                    stopped.instanceId()))
                            .toList());
        }
    }

    void judgeDeadlines() {
        for (StoredFiring firing : firings().pastDeadline(now())) {
            boolean late = firing.shown().status() != BatchStatus.COMPLETED;
            if (late) {
                webhook.missedDeadline(firing.shown());
            }
            firings().judgeDeadline(firing, late);
        }
    }

    /** Moves one schedule's firings on. Those of a schedule that this process does not know are left to another. */
    void dispatch(String schedule, List<StoredFiring> queue) {
        Source source = timetable.sources().get(schedule);
        if (source == null) {
            queue.stream()
                    .filter(firing -> schedule.equals(WINDOW)
                            && deployed.containsKey(firing.shown().job()))
                    .forEach(firing -> follow(firing, null));
            return;
        }
        Plan plan = source.plan();
        var running = new ArrayList<StoredFiring>();
        for (StoredFiring firing : queue) {
            if (firing.shown().state() == Firing.State.STARTED && follow(firing, plan)) {
                running.add(firing);
            }
        }
        for (StoredFiring firing : queue) {
            if (firing.shown().state() == Firing.State.WAITING && !start(firing, plan, running)) {
                return;
            }
        }
    }

    /** Returns whether the firing is still open. */
    private boolean follow(StoredFiring firing, @Nullable Plan plan) {
        Long execution = firing.shown().executionId();
        if (firing.live()) {
            return true;
        }
        BatchStatus status = firing.shown().status();
        if (execution == null
                || firing.interruption() == null
                || status == BatchStatus.COMPLETED
                || status == BatchStatus.ABANDONED) {
            firings().close(firing, Firing.State.ENDED, "", 0);
            return false;
        }
        int resumes = firing.shown().resumes();
        if (firing.interruption() == Interruption.CRASH
                && resumes >= (plan == null ? Plan.DEFAULT_RESUMES : plan.resumes())) {
            firings()
                    .close(
                            firing,
                            Firing.State.ENDED,
                            "It crashed and has used up its resumes (resumes = " + resumes
                                    + "). Restart it when the cause is gone.",
                            0);
            return false;
        }
        launch(firing, false, () -> plan == null ? JobRequest.restart(execution) : plan.resume(firing, execution));
        return true;
    }

    /** Returns whether the firings behind it are worth a look in this round. */
    private boolean start(StoredFiring firing, Plan plan, List<StoredFiring> running) {
        boolean alone = plan.overlap() != Plan.Overlap.ALLOW;
        if (!alone || running.isEmpty()) {
            return launch(firing, alone, () -> plan.start(firing)) && !alone;
        }
        if (plan.overlap() == Plan.Overlap.WAIT) {
            firings().explain(firing, "An earlier firing is still running.");
            return false;
        }
        // One that was due before the other began, as in a backfill, did not overlap it, and only waits its turn.
        if (running.stream()
                .map(StoredFiring::startedAt)
                .anyMatch(
                        start -> start != null && start.isBefore(firing.shown().dueAt()))) {
            firings().close(firing, Firing.State.SKIPPED, "An earlier firing was still running.", 0);
        }
        return true;
    }

    /** Returns false if the firing has to wait. */
    private boolean launch(StoredFiring firing, boolean alone, Supplier<JobRequest> request) {
        // Without a free place here, the firing is better left to a later round or another process.
        if (waitsForWindow(firing) || engine.running().places().availablePermits() == 0) {
            return false;
        }
        Launch launch;
        try {
            launch = engine.launcher()
                    .startFiring(
                            request.get(), firing.shown().schedule() + " " + firing.key(), (transaction, decision) -> {
                                if (!firings().lock(transaction, firing, alone)) {
                                    throw new Overtaken();
                                }
                                Admission.Outcome outcome = decision.get();
                                if (outcome instanceof Admission.Running running) {
                                    firings()
                                            .started(
                                                    transaction,
                                                    firing,
                                                    running.run().instanceId(),
                                                    now());
                                }
                                return outcome;
                            });
        } catch (Overtaken e) {
            return false;
        } catch (IllegalArgumentException unfilled) {
            return refuse(firing, Faults.sentence(String.valueOf(unfilled.getMessage())));
        }
        return launch.executionId().isPresent()
                || turnedDown(firing, launch.result().join());
    }

    private boolean turnedDown(StoredFiring firing, LaunchResult result) {
        if (result instanceof LaunchResult.AlreadyRunning busy) {
            firings().explain(firing, busy.message());
            return false;
        }
        if (result instanceof LaunchResult.AlreadyComplete complete) {
            firings()
                    .close(
                            firing,
                            Firing.State.SKIPPED,
                            complete.message(),
                            complete.execution().instanceId());
            return true;
        }
        return !closing.getAsBoolean()
                && !waitsForWindow(firing)
                && refuse(firing, ((LaunchResult.Refused) result).message());
    }

    private boolean refuse(StoredFiring firing, String message) {
        webhook.refused(firing, message);
        firings().close(firing, Firing.State.REFUSED, message, 0);
        return true;
    }

    private boolean waitsForWindow(StoredFiring firing) {
        String job = firing.shown().job();
        Restrictions restrictions = Restrictions.of(engine.platform().settings(), deployed.getOrDefault(job, job));
        boolean closed = restrictions.isClosed(engine.platform().clock());
        if (closed) {
            firings().explain(firing, "Waiting for the window " + restrictions.window() + ".");
        }
        return closed;
    }

    private FiringStore firings() {
        return engine.platform().repository().operating().firings();
    }

    private Instant now() {
        return engine.platform().clock().instant();
    }
}
