package io.nightshift.runtime.internal.remote;

import io.nightshift.InvalidRequestException;
import io.nightshift.operations.Worker;
import io.nightshift.persistence.internal.WorkerStore;
import io.nightshift.runtime.internal.Engine;
import io.nightshift.runtime.internal.Faults;
import io.nightshift.runtime.internal.Platform;
import io.nightshift.runtime.internal.Settings;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.Message;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.OptionalLong;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;

/**
 * A worker: one consumer for each partition and job that it can run at a time. A call stays unacknowledged while its
 * work runs, so the broker gives it to another worker if this one goes away.
 */
public final class BrokerWorker implements Worker {
    private static final System.Logger LOG = System.getLogger(BrokerWorker.class.getName());
    private static final Duration RECEIVE = Duration.ofMillis(500);
    private static final Duration RETRY = Duration.ofMillis(500);
    private static final Duration WATCH = Duration.ofMillis(250);
    private static final Duration RECOVER = Duration.ofSeconds(1);

    private enum Link {
        NEW,
        UP,
        DOWN
    }

    private final Platform platform;
    private final WorkerStore store;
    private final Options options;
    private final Workload workload;
    private final Broker broker;
    private final ScheduledThreadPoolExecutor timer;
    private final CountDownLatch consumers;
    private final AtomicReference<Link> link = new AtomicReference<>(Link.NEW);
    private final CompletableFuture<Void> ended = new CompletableFuture<>();
    private volatile boolean closed;

    private BrokerWorker(Engine engine, Options options) {
        this.platform = engine.platform();
        this.store = platform.repository().workers();
        this.options = options;
        this.workload = new Workload(engine, capacity());
        this.broker = new Broker(platform.settings());
        this.consumers = new CountDownLatch(options.partitions() + options.jobs());
        // Each chore may hang on a lock or on a database that is away; the lease must still be renewed.
        this.timer = new ScheduledThreadPoolExecutor(3, work -> {
            Thread thread = platform.newThread("nightshift-worker-watch", work);
            thread.setDaemon(true);
            return thread;
        });
    }

    /**
     * Joins the pool. A broker that is away is waited for.
     *
     * @throws InvalidRequestException if the settings do not allow for a worker
     */
    public static Worker start(Engine engine, Options options) {
        Platform platform = engine.platform();
        Settings settings = platform.settings();
        if (options.partitions() + options.jobs() > settings.poolSize()) {
            throw new InvalidRequestException("A worker that runs " + options.partitions() + " partitions and "
                    + options.jobs() + " jobs at a time needs a connection for each. Raise db.pool-size, which is "
                    + settings.poolSize() + ".");
        }
        // An application that cannot start must fail the worker now, and not each piece of work later.
        engine.catalog().names();
        String repository = platform.repository().assignments().repositoryId();
        var worker = new BrokerWorker(engine, options);
        worker.store.beat(worker.capacity());
        worker.every(settings.lease().dividedBy(5), () -> worker.store.beat(worker.capacity()));
        worker.every(WATCH, worker.workload::watch);
        worker.every(RECOVER, () -> {
            worker.workload.dropStrays();
            worker.store.recover();
            if (!worker.workload.isIdle()) {
                // Work for a manager that has died is cut off with its execution.
                engine.running().recoverOthers();
            }
        });
        for (int i = 0; i < options.partitions() + options.jobs(); i++) {
            boolean jobs = i >= options.partitions();
            String queue = Broker.queue(repository, options.pool(), jobs);
            platform.newThread("nightshift-worker-" + i, () -> worker.serve(queue, jobs))
                    .start();
        }
        return worker;
    }

    private WorkerStore.Capacity capacity() {
        return closed
                ? new WorkerStore.Capacity(options.pool(), 0, 0)
                : new WorkerStore.Capacity(options.pool(), options.partitions(), options.jobs());
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The task catches its own failures.
    private void every(Duration interval, Runnable chore) {
        timer.scheduleWithFixedDelay(
                () -> {
                    try {
                        chore.run();
                    } catch (RuntimeException | Error e) {
                        LOG.log(Level.DEBUG, "The database did not answer; trying again", e);
                    }
                },
                interval.toMillis(),
                interval.toMillis(),
                TimeUnit.MILLISECONDS);
    }

    private void serve(String queue, boolean jobs) {
        try {
            while (!closed && !ended.isDone()) {
                try (JMSContext session = broker.connect(JMSContext.CLIENT_ACKNOWLEDGE)) {
                    consume(session, queue, jobs);
                } catch (RuntimeException e) {
                    if (Broker.isRefusal(e)) {
                        ended.completeExceptionally(new InvalidRequestException(broker.describe(e), e));
                    } else if (!closed && link.getAndSet(Link.DOWN) != Link.DOWN) {
                        LOG.log(Level.WARNING, broker.describe(e));
                    }
                    LockSupport.parkNanos(RETRY.toNanos());
                }
            }
        } catch (Error e) {
            ended.completeExceptionally(e);
        } finally {
            consumers.countDown();
        }
    }

    private void consume(JMSContext session, String queue, boolean jobs) {
        JMSConsumer consumer = session.createConsumer(
                session.createQueue(queue), Call.selector(store.self().token()));
        if (link.getAndSet(Link.UP) != Link.UP) {
            LOG.log(Level.INFO, "Connected to the broker " + broker + ".");
        }
        while (!closed) {
            Message message = consumer.receive(RECEIVE.toMillis());
            if (message != null) {
                if (!handle(message, queue, jobs)) {
                    return;
                }
                session.acknowledge();
            }
        }
    }

    /** Returns whether the message is done with. None is worth keeping: the manager calls again for work still on offer. */
    private boolean handle(Message message, String queue, boolean jobs) {
        OptionalLong id = Call.read(message, broker.json());
        if (id.isEmpty()) {
            LOG.log(Level.WARNING, "Dropped a message from " + queue + " that is not Nightshift's JSON.");
            return true;
        }
        try {
            return workload.answer(id.getAsLong(), jobs);
        } catch (RuntimeException e) {
            LOG.log(Level.WARNING, "Could not answer a call. " + Faults.describe(e));
            return true;
        }
    }

    @Override
    public CompletableFuture<Void> ended() {
        return ended.copy();
    }

    @Override
    public synchronized void close() {
        if (closed) {
            return;
        }
        closed = true;
        workload.leave();
        try {
            if (!consumers.await(platform.settings().shutdownGrace().toMillis(), TimeUnit.MILLISECONDS)) {
                LOG.log(Level.WARNING, "Some work did not stop in time. Other workers go on from its last commit.");
            }
            timer.shutdown();
            var _ = timer.awaitTermination(RECOVER.toMillis(), TimeUnit.MILLISECONDS);
            store.leave();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } catch (RuntimeException e) {
            LOG.log(
                    Level.WARNING,
                    "Left without a word, which the end of the lease makes up for. " + Faults.describe(e));
        } finally {
            timer.shutdownNow();
            broker.close();
            ended.complete(null);
        }
    }
}
