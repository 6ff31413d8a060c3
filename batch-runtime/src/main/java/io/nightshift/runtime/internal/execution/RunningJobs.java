package io.nightshift.runtime.internal.execution;

import io.nightshift.InvalidRequestException;
import io.nightshift.persistence.internal.Interruption;
import io.nightshift.persistence.internal.StoredExecution;
import io.nightshift.runtime.internal.Platform;
import jakarta.batch.runtime.BatchStatus;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** The executions of this runtime. Renews their leases, and passes on stop requests from other processes. */
public final class RunningJobs implements AutoCloseable {
    private static final Duration WATCH_INTERVAL = Duration.ofMillis(250);
    private static final Duration LOG_INTERVAL = Duration.ofSeconds(1);
    private static final System.Logger LOG = System.getLogger(RunningJobs.class.getName());

    private final Platform platform;
    private final Map<Long, JobRun> runs = new ConcurrentHashMap<>();
    private final Semaphore places;
    private final ScheduledThreadPoolExecutor timer;
    private final ReadWriteLock admission = new ReentrantReadWriteLock();
    private final LogCapture logs = new LogCapture();
    private boolean watching;
    private boolean closed;

    public RunningJobs(Platform platform) {
        this.platform = platform;
        this.places = new Semaphore(platform.settings().maxJobs(), true);
        // Renewing, watching and storing logs may each hang on a database that is away; time limits must still fire.
        this.timer = new ScheduledThreadPoolExecutor(4, work -> {
            Thread thread = platform.newThread("nightshift-watch", work);
            thread.setDaemon(true);
            return thread;
        });
        timer.setRemoveOnCancelPolicy(true);
    }

    /** From now until {@link #close}, keeps what jobs log. */
    public void captureLogs() {
        logs.install();
    }

    /** The places for top-level jobs. Flows, partitions and jobs run as steps need none, so they cannot deadlock. */
    public Semaphore places() {
        return places;
    }

    /** Runs a launch, which {@link #close} waits for. */
    public <T> T admitting(Supplier<T> launch) {
        admission.readLock().lock();
        try {
            if (closed) {
                throw new InvalidRequestException("Nightshift is shutting down, and starts no more jobs.");
            }
            return launch.get();
        } finally {
            admission.readLock().unlock();
        }
    }

    public synchronized void add(JobRun run) {
        runs.put(run.executionId(), run);
        if (!watching) {
            watching = true;
            every(WATCH_INTERVAL, this::watch);
            every(LOG_INTERVAL, ids -> runs.values().forEach(live -> live.log().flush()));
            every(platform.settings().lease().dividedBy(5), this::renew);
        }
    }

    public void remove(JobRun run) {
        runs.remove(run.executionId());
        platform.repository().leases().release(run.executionId());
    }

    public Optional<JobRun> find(long executionId) {
        return Optional.ofNullable(runs.get(executionId));
    }

    /** Marks executions whose owners are gone FAILED, and names the jobs that had a live execution. */
    public Set<String> recoverOthers() {
        return platform.repository().leases().recover(runs::containsKey);
    }

    /** Runs the action, on a thread of its own because it may call artifacts, unless it is cancelled before. */
    public Future<?> after(Duration delay, Runnable action) {
        return timer.schedule(
                () -> platform.newThread("nightshift-stop", action).start(), delay.toMillis(), TimeUnit.MILLISECONDS);
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The task catches its own failures.
    private void every(Duration interval, Consumer<List<Long>> task) {
        timer.scheduleWithFixedDelay(
                () -> {
                    try {
                        List<Long> ids = List.copyOf(runs.keySet());
                        if (!ids.isEmpty()) {
                            task.accept(ids);
                        }
                    } catch (RuntimeException | Error e) {
                        LOG.log(System.Logger.Level.DEBUG, "The database did not answer; trying again", e);
                    }
                },
                interval.toMillis(),
                interval.toMillis(),
                TimeUnit.MILLISECONDS);
    }

    private void renew(List<Long> ids) {
        long now = System.nanoTime();
        platform.repository().leases().renew(ids);
        platform.repository().leases().watch(ids).stream()
                .filter(StoredExecution::isLive)
                .forEach(row -> find(row.id()).ifPresent(run -> run.ownership().leaseRenewed(now)));
    }

    private void watch(List<Long> ids) {
        for (JobRun run : runs.values()) {
            if (!run.stopper().isStopping() && run.admitted().restrictions().isClosed(platform.clock())) {
                platform.newThread("nightshift-stop", () -> run.stopper().suspend(Interruption.WINDOW))
                        .start();
            }
        }
        for (StoredExecution row : platform.repository().leases().watch(ids)) {
            if (row.status() == BatchStatus.STOPPING || !row.isLive()) {
                find(row.id())
                        .filter(run -> !run.stopper().isStopping())
                        .ifPresent(run -> platform.newThread("nightshift-stop", run.stopper()::stop)
                                .start());
            }
        }
    }

    /** Stops the running jobs and waits until their ends are recorded, for as long as {@code shutdown-grace} allows. */
    @Override
    public void close() {
        admission.writeLock().lock();
        try {
            closed = true;
        } finally {
            admission.writeLock().unlock();
        }
        List<JobRun> running = List.copyOf(runs.values());
        running.forEach(run -> run.stopper().suspend(Interruption.SHUTDOWN));
        try {
            CompletableFuture.allOf(running.stream().map(JobRun::result).toArray(CompletableFuture[]::new))
                    .get(platform.settings().shutdownGrace().toMillis(), TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } catch (ExecutionException | TimeoutException e) {
            LOG.log(
                    System.Logger.Level.WARNING,
                    "Executions " + runs.keySet()
                            + " did not stop in time. They will be recorded as FAILED, and can be restarted.");
        } finally {
            timer.shutdownNow();
            logs.close();
        }
    }
}
