package io.nightshift.runtime.internal.remote;

import io.nightshift.persistence.internal.StoredAssignment;
import io.nightshift.runtime.internal.execution.JobRun;
import jakarta.jms.JMSContext;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Sends calls on a thread of its own, so that a broker that is away holds up neither counts nor a stop. */
final class Outbox implements Runnable {
    private static final long RETRY_MILLIS = 500;

    private final JobRun run;
    private final String queue;
    private final Consumer<String> warn;
    private final Map<Long, StoredAssignment> pending = new ConcurrentSkipListMap<>();
    private final Semaphore news = new Semaphore(0);
    private volatile @Nullable String refusal;
    private volatile boolean closed;
    private boolean away;

    Outbox(JobRun run, String queue, Consumer<String> warn) {
        this.run = run;
        this.queue = queue;
        this.warn = warn;
    }

    void send(StoredAssignment assignment) {
        pending.put(assignment.id(), assignment);
        news.release();
    }

    boolean holds(long assignmentId) {
        return pending.containsKey(assignmentId);
    }

    /** Why the broker will take no call, if it has said so. */
    @Nullable
    String refusal() {
        return refusal;
    }

    void close() {
        closed = true;
        news.release();
    }

    @Override
    public void run() {
        try (var broker = new Broker(run.engine().platform().settings())) {
            while (!closed && refusal == null) {
                try (JMSContext session = broker.connect(JMSContext.SESSION_TRANSACTED)) {
                    away = false;
                    while (!closed) {
                        flush(broker, session);
                        news.acquire();
                        news.drainPermits();
                    }
                } catch (RuntimeException e) {
                    failed(broker, e);
                    TimeUnit.MILLISECONDS.sleep(RETRY_MILLIS);
                }
            }
        } catch (InterruptedException | RuntimeException e) {
            refusal = "Nothing more can be sent to the broker: " + e + ".";
        }
    }

    private void flush(Broker broker, JMSContext session) {
        List<StoredAssignment> calls = List.copyOf(pending.values());
        if (!calls.isEmpty()) {
            for (StoredAssignment call : calls) {
                Call.send(
                        session, broker.json(), queue, run.admitted().instance().jobName(), call);
            }
            session.commit();
            calls.forEach(call -> pending.remove(call.id(), call));
        }
    }

    private void failed(Broker broker, RuntimeException failure) {
        if (Broker.isRefusal(failure)) {
            refusal = broker.describe(failure);
        } else if (!away && !closed) {
            away = true;
            warn.accept(broker.describe(failure));
        }
    }
}
