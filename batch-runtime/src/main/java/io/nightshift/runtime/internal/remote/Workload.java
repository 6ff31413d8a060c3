package io.nightshift.runtime.internal.remote;

import io.nightshift.NightshiftException;
import io.nightshift.explore.Failure;
import io.nightshift.persistence.internal.Hold;
import io.nightshift.persistence.internal.StepKey;
import io.nightshift.persistence.internal.StoredAssignment;
import io.nightshift.persistence.internal.StoredAssignment.Outcome;
import io.nightshift.persistence.internal.WorkerStore;
import io.nightshift.runtime.internal.Engine;
import io.nightshift.runtime.internal.Faults;
import io.nightshift.runtime.internal.execution.JobRun;
import io.nightshift.runtime.internal.execution.Loan;
import io.nightshift.runtime.internal.jbatch.JobThread;
import io.nightshift.runtime.internal.jbatch.PartitionUnit;
import io.nightshift.runtime.internal.launch.Readmission;
import io.nightshift.spi.Secrets;
import jakarta.batch.runtime.BatchStatus;
import java.lang.System.Logger.Level;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Collectors;

/** What a worker is running: takes it, runs it, passes stops on to it, and records how it ended. */
final class Workload {
    private static final System.Logger LOG = System.getLogger(Workload.class.getName());

    private final Engine engine;
    private final WorkerStore store;
    private final WorkerStore.Capacity capacity;

    /** The assignments that a thread here is answering a call for. */
    private final Set<Long> answering = ConcurrentHashMap.newKeySet();

    private final Set<Loan> loans = ConcurrentHashMap.newKeySet();
    private final Set<Loan> aborted = ConcurrentHashMap.newKeySet();
    private volatile boolean leaving;

    Workload(Engine engine, WorkerStore.Capacity capacity) {
        this.engine = engine;
        this.store = engine.platform().repository().workers();
        this.capacity = capacity;
    }

    /** Runs the assignment, if it is still to be had. Returns false if the call should go back to the broker. */
    boolean answer(long id, boolean jobs) {
        if (!answering.add(id)) {
            return true;
        }
        try {
            Optional<StoredAssignment> offered = offered(id)
                    .filter(work -> work.terms().pool().equals(capacity.pool())
                            && (work.terms().partition() == null) == jobs);
            return offered.isEmpty() || answer(offered.get());
        } finally {
            answering.remove(id);
        }
    }

    private Optional<StoredAssignment> offered(long id) {
        Optional<StoredAssignment> found = find(id);
        if (found.filter(work -> !work.offered() && work.outcome() == null).isPresent()) {
            // The broker may be redelivering the call of a worker that has died.
            store.recover();
            found = find(id);
        }
        return found.filter(StoredAssignment::offered);
    }

    private Optional<StoredAssignment> find(long id) {
        return engine.platform().repository().assignments().find(List.of(id)).stream()
                .findFirst();
    }

    private boolean answer(StoredAssignment offered) {
        Readmission execution;
        try {
            execution = new Readmission(engine, offered.terms().executionId());
        } catch (NightshiftException | LinkageError e) {
            String reason = Secrets.ofProcess().mask(Faults.describe(e));
            LOG.log(
                    Level.WARNING,
                    "Declined work of execution " + offered.terms().executionId() + ". " + reason);
            store.decline(offered.id(), reason);
            return true;
        }
        if (leaving) {
            return false;
        }
        Optional<StoredAssignment> taken = store.take(offered.id(), capacity);
        return taken.isEmpty() || work(execution.lend(taken.get()), Dispatch.name(execution.jobName(), offered));
    }

    private boolean work(Loan loan, String name) {
        JobRun run = loan.run();
        LOG.log(Level.INFO, name + " begins.");
        loans.add(loan);
        try {
            if (leaving) {
                stopToHandBack(loan);
            }
            Outcome outcome = execute(loan);
            boolean handBack = loan.isHandingBack() && outcome.status() == BatchStatus.STOPPED;
            loan.storeLog();
            boolean held = run.patiently(
                    () -> handBack ? store.handBack(loan.assignment().hold()) : loan.end(outcome));
            LOG.log(
                    Level.INFO,
                    name
                            + (!held
                                    ? " was taken away from this worker."
                                    : handBack ? " is handed back." : " ended " + outcome.status() + "."));
            return !handBack;
        } finally {
            loans.remove(loan);
            aborted.remove(loan);
            Thread.interrupted();
        }
    }

    private static Outcome execute(Loan loan) {
        StepKey partition = loan.assignment().terms().partition();
        try {
            Outcome reached =
                    partition == null ? JobThread.runHere(loan.run()) : PartitionUnit.runOnWorker(loan, partition);
            return loan.outcome(reached.status(), reached.exitStatus(), reached.restartOn());
        } catch (SQLException | RuntimeException | Error e) {
            loan.run()
                    .failures()
                    .add(new Failure(
                            partition == null ? null : partition.name(),
                            partition == null ? null : partition.partition(),
                            Faults.describe(e),
                            Faults.stackTrace(e)));
            return loan.outcome(
                    BatchStatus.FAILED, null, loan.run().admitted().instance().restartOn());
        }
    }

    boolean isIdle() {
        return loans.isEmpty();
    }

    /** Stops the work that the manager wants stopped, or that is no longer this worker's. */
    void watch() {
        List<Loan> running = List.copyOf(loans);
        if (running.isEmpty()) {
            return;
        }
        Map<Hold, StoredAssignment> held =
                store.held().stream().collect(Collectors.toMap(StoredAssignment::hold, Function.identity()));
        for (Loan loan : running) {
            StoredAssignment now = held.get(loan.assignment().hold());
            String abortReason = now == null ? null : now.abortReason();
            if (abortReason != null && aborted.add(loan)) {
                apart(() -> loan.run().stopper().abort(abortReason));
            } else if ((now == null || now.stop()) && !loan.run().stopper().isStopping()) {
                apart(loan.run().stopper()::stop);
            }
        }
        running.forEach(Loan::storeLog);
    }

    /** Gives up what the repository has this worker down for and it does not run, as after a long loss of the database. */
    void dropStrays() {
        store.held().stream().filter(work -> !answering.contains(work.id())).forEach(store::abandon);
    }

    /** Takes nothing more, and stops what another worker can go on with. */
    void leave() {
        leaving = true;
        loans.forEach(this::stopToHandBack);
    }

    private void stopToHandBack(Loan loan) {
        if (loan.assignment().terms().resumable()) {
            apart(loan::stopToHandBack);
        }
    }

    /** A stop calls the batchlet, which may take its time. */
    private void apart(Runnable stop) {
        engine.platform().newThread("nightshift-stop", stop).start();
    }
}
