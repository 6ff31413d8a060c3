package io.nightshift.runtime.internal.schedule;

import io.nightshift.InvalidRequestException;
import io.nightshift.operations.Firing;
import io.nightshift.operations.PurgeRule;
import io.nightshift.operations.Schedule;
import io.nightshift.operations.Scheduler;
import io.nightshift.persistence.internal.OperatingStores;
import io.nightshift.persistence.internal.StoredFiring;
import io.nightshift.runtime.internal.Engine;
import io.nightshift.spi.Names;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The scheduler. It polls the repository, in four loops, so that a slow query or receiver delays no firing. */
public final class RepositoryScheduler implements Scheduler, AutoCloseable {
    private static final Duration DISPATCH_INTERVAL = Duration.ofMillis(250);
    private static final Duration WATCH_INTERVAL = Duration.ofSeconds(1);
    private static final Duration PURGE_INTERVAL = Duration.ofHours(1);

    private final Engine engine;
    private final Timetable timetable;
    private final Webhook webhook;
    private final Dispatcher dispatcher;
    private final Chores chores;
    private final CountDownLatch closing = new CountDownLatch(1);
    private final List<Thread> threads = new ArrayList<>();
    private volatile Instant nextPurge = Instant.MIN;

    /** Reads and checks the settings. Does not touch the database. */
    public RepositoryScheduler(Engine engine) {
        this.engine = engine;
        this.timetable = Timetable.read(engine);
        this.webhook = new Webhook(engine);
        this.dispatcher = new Dispatcher(engine, timetable, webhook, this::isClosing);
        this.chores = new Chores(engine.platform().settings().passwords());
    }

    @Override
    public synchronized void start() {
        if (!threads.isEmpty() || isClosing()) {
            return;
        }
        // From here on nothing goes unseen, and a database that cannot be used is the caller's to report.
        engine.platform().repository();
        look(source -> source instanceof CronSource || source instanceof AfterSource);
        chores.attempt("Webhook", webhook::noteFailures);
        loop("schedules", DISPATCH_INTERVAL, this::fireAndDispatch);
        loop("triggers", WATCH_INTERVAL, this::watchTriggers);
        loop("webhook", WATCH_INTERVAL, this::callWebhook);
        loop("retention", WATCH_INTERVAL, this::purgeIfDue);
    }

    @Override
    public void runOnce() {
        watchTriggers();
        fireAndDispatch();
        callWebhook();
        purgeIfDue();
    }

    private void loop(String name, Duration interval, Runnable round) {
        Thread thread = engine.platform().newThread("nightshift-" + name, () -> {
            try {
                do {
                    round.run();
                } while (!closing.await(interval.toMillis(), TimeUnit.MILLISECONDS));
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
        });
        threads.add(thread);
        thread.start();
    }

    private void fireAndDispatch() {
        look(CronSource.class::isInstance);
        chores.attempt("Scheduler", () -> {
            dispatcher.judgeDeadlines();
            dispatcher.adoptRunsStoppedByWindows();
            dispatcher
                    .queues()
                    .forEach((schedule, queue) ->
                            chores.attempt("Starting " + schedule, () -> dispatcher.dispatch(schedule, queue)));
        });
    }

    private void watchTriggers() {
        look(source -> !(source instanceof CronSource));
    }

    private void look(Predicate<Source> wanted) {
        timetable.sources().values().stream()
                .filter(wanted)
                .forEach(source -> chores.attempt(watching(source), () -> {
                    synchronized (source) {
                        source.look(stores(), now());
                    }
                }));
    }

    private static String watching(Source source) {
        return "Watching " + source.plan().name();
    }

    private void callWebhook() {
        chores.attempt("Webhook", () -> {
            webhook.noteFailures();
            webhook.deliver();
        });
    }

    private void purgeIfDue() {
        PurgeRule rule = timetable.retention();
        if (rule != null && !now().isBefore(nextPurge)) {
            // A trigger must see an execution's end before a purge may remove it.
            look(AfterSource.class::isInstance);
            chores.attempt("Retention", () -> stores().purges().apply(rule, now(), true));
            nextPurge = now().plus(PURGE_INTERVAL);
        }
    }

    @Override
    public List<Schedule> schedules() {
        return timetable.sources().values().stream()
                .map(source -> new Schedule(
                        source.plan().name(),
                        source.plan().job().name(),
                        source.rule(),
                        source instanceof CronSource cron ? cron.next(now()).orElse(null) : null,
                        chores.problem(watching(source))))
                .toList();
    }

    @Override
    public List<Firing> firings(@Nullable String schedule, Firing.@Nullable State state, long beforeId, int limit) {
        return shown(stores().firings().page(schedule, state, beforeId, Math.max(0, limit)));
    }

    @Override
    public List<Instant> fireTimes(String schedule, LocalDate from, LocalDate to) {
        return cron(schedule).times(from, to, now());
    }

    @Override
    public List<Firing> backfill(String schedule, LocalDate from, LocalDate to) {
        List<Instant> times = fireTimes(schedule, from, to);
        if (times.isEmpty()) {
            throw new InvalidRequestException("Schedule '" + schedule + "' has had no fire time from " + from + " to "
                    + to + ". A backfill runs only times that have passed.");
        }
        stores().firings().requeue(times.stream().map(cron(schedule)::backfill).toList());
        return firings(schedule, from, to);
    }

    @Override
    public List<Firing> firings(String schedule, LocalDate from, LocalDate to) {
        List<Instant> times = fireTimes(schedule, from, to);
        return times.isEmpty() ? List.of() : shown(stores().firings().between(schedule, times.get(0), times.getLast()));
    }

    @Override
    public List<Firing> dispatch(String schedule) {
        dispatcher.dispatch(schedule, dispatcher.queues().getOrDefault(schedule, List.of()));
        return shown(dispatcher.queues().getOrDefault(schedule, List.of()));
    }

    private CronSource cron(String name) {
        if (timetable.sources().get(name) instanceof CronSource cron) {
            return cron;
        }
        throw new InvalidRequestException("There is no cron schedule '" + name + "' in the settings."
                + Names.hint(
                        name,
                        timetable.sources().values().stream()
                                .filter(CronSource.class::isInstance)
                                .map(source -> source.plan().name())
                                .toList()));
    }

    private static List<Firing> shown(List<StoredFiring> firings) {
        return firings.stream().map(StoredFiring::shown).toList();
    }

    private OperatingStores stores() {
        return engine.platform().repository().operating();
    }

    private Instant now() {
        return engine.platform().clock().instant();
    }

    private boolean isClosing() {
        return closing.getCount() == 0;
    }

    /** Tells the loops to end after their current rounds. */
    public void stop() {
        closing.countDown();
    }

    /** Waits for the loops to end. */
    @Override
    public synchronized void close() {
        stop();
        try {
            for (Thread thread : threads) {
                thread.join();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
