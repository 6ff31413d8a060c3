package io.nightshift.runtime.internal.execution;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.nightshift.explore.ExecutionSummary;
import io.nightshift.explore.Failure;
import io.nightshift.explore.StepSummary;
import io.nightshift.parameter.JobParameters;
import io.nightshift.persistence.internal.ExecutionStore;
import io.nightshift.persistence.internal.Interruption;
import io.nightshift.persistence.internal.OwnershipLostException;
import io.nightshift.persistence.internal.Repository;
import io.nightshift.persistence.internal.StepStore;
import io.nightshift.persistence.internal.StepSummaries;
import io.nightshift.persistence.internal.StoredExecution;
import io.nightshift.persistence.internal.StoredInstance;
import io.nightshift.persistence.internal.StoredStep;
import io.nightshift.persistence.internal.Tally;
import io.nightshift.runtime.internal.Engine;
import io.nightshift.runtime.internal.Faults;
import io.nightshift.runtime.internal.definition.Element;
import io.nightshift.runtime.internal.definition.JobDefinition;
import jakarta.batch.runtime.BatchStatus;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An execution that this process owns, from its admission to its recorded end; or a worker's {@link Loan} of one. */
public final class JobRun {
    private static final Duration INTERRUPT_AFTER = Duration.ofSeconds(3);
    private static final long RECONNECT_PAUSE_NANOS = TimeUnit.MILLISECONDS.toNanos(250);

    private final Engine engine;
    private final Admitted admitted;
    private final @Nullable Loan loan;
    private final JobParameters parameters;
    private final RunSecrets secrets;
    private final RunLog log = new RunLog(this);
    private final Map<String, Element> stepElements = new HashMap<>();
    private final EarlierWork earlier;
    private final Map<Long, StoredStep> steps = new ConcurrentSkipListMap<>();
    private final CopyOnWriteArrayList<Failure> storedFailures = new CopyOnWriteArrayList<>();
    private final List<Failure> otherFailures = new CopyOnWriteArrayList<>();
    private final List<Element> artifacts = Collections.synchronizedList(new ArrayList<>());
    private final Lifetime lifetime = new Lifetime();
    private final CompletableFuture<ExecutionSummary> result = new CompletableFuture<>();

    /** Guarded by this run, which makes a stop reach all of them at one instant. */
    private final Set<Strand> strands = new HashSet<>();

    private volatile boolean stopping;
    private volatile boolean lostConnection;
    private volatile @Nullable Interruption interruption;
    private volatile @Nullable String abortReason;
    private volatile long leaseSeenAt = System.nanoTime();

    /**
     * What the launch decided and read.
     *
     * @param job the definition after substitution
     * @param storedParameters the parameters without their secret values
     * @param states the latest attempt at each step and partition
     */
    public record Admitted(
            JobDefinition definition,
            Element job,
            StoredInstance instance,
            StoredExecution execution,
            Map<String, String> parameters,
            Map<String, String> storedParameters,
            Restrictions restrictions,
            List<StoredStep> states,
            Map<String, byte[]> jobContext) {}

    public JobRun(Engine engine, Admitted admitted) {
        this(engine, admitted, null);
    }

    JobRun(Engine engine, Admitted admitted, @Nullable Loan loan) {
        this.loan = loan;
        this.engine = engine;
        this.admitted = admitted;
        this.parameters = new JobParameters(admitted.parameters());
        this.secrets = new RunSecrets(
                admitted.definition(), admitted.parameters(), engine.platform().settings());
        this.earlier = new EarlierWork(admitted.states(), admitted.jobContext());
        admitted.job().tree().filter(element -> element.is("step")).forEach(step -> stepElements.put(step.id(), step));
    }

    public Engine engine() {
        return engine;
    }

    public Repository repository() {
        return engine.platform().repository();
    }

    /** The step rows, behind this run's fence. */
    StepStore stepStore() {
        return loan == null
                ? repository().steps()
                : repository().steps().under(loan.assignment().hold());
    }

    /** Null unless this is a worker's part in another process's execution. */
    public @Nullable Loan loan() {
        return loan;
    }

    public Admitted admitted() {
        return admitted;
    }

    public long executionId() {
        return admitted.execution().id();
    }

    public long instanceId() {
        return admitted.instance().id();
    }

    public JobParameters parameters() {
        return parameters;
    }

    RunLog log() {
        return log;
    }

    public RunSecrets secrets() {
        return secrets;
    }

    public Element stepElement(String name) {
        return requireNonNull(stepElements.get(name));
    }

    /** Holds the job-scoped beans. */
    public Lifetime lifetime() {
        return lifetime;
    }

    public CompletableFuture<ExecutionSummary> result() {
        return result;
    }

    /** A ref for JBatch's model that leads back to the element, and so to its role and properties. */
    public String refFor(Element artifact) {
        synchronized (artifacts) {
            artifacts.add(artifact);
            return Integer.toString(artifacts.size() - 1);
        }
    }

    public Element artifact(String ref) {
        return artifacts.get(Integer.parseInt(ref));
    }

    public EarlierWork earlier() {
        return earlier;
    }

    JobContextView newContextView() {
        return earlier.newContextView(engine.serializer());
    }

    void record(StoredStep step) {
        steps.put(step.id(), step);
    }

    /** Records a row that may have a new id, because another worker has gone on with it. */
    void replace(StoredStep before, StoredStep now) {
        if (before.id() != now.id()) {
            steps.remove(before.id());
        }
        record(now);
    }

    /** Whether the attempt is this execution's own, left by an earlier worker. */
    public boolean hasBegun(StoredStep attempt) {
        return steps.containsKey(attempt.id());
    }

    public List<StepSummary> progress() {
        return StepSummaries.of(List.copyOf(steps.values()));
    }

    Tally tallyOf(StoredStep partitioned) {
        return StepSummaries.families(List.copyOf(steps.values())).stream()
                .filter(family -> family.step().id() == partitioned.id())
                .findFirst()
                .orElseThrow()
                .tally();
    }

    void failureStored(Failure failure) {
        storedFailures.addIfAbsent(failure);
    }

    /** A failure to store with the execution's end. */
    public void addFailure(Failure unmasked) {
        Failure failure = secrets.mask(unmasked);
        if (failures().noneMatch(known -> known.message().equals(failure.message()))) {
            otherFailures.add(failure);
        }
    }

    List<Failure> otherFailures() {
        return List.copyOf(otherFailures);
    }

    boolean hasFailures() {
        return failures().findAny().isPresent();
    }

    boolean hasFailuresIn(String step) {
        return failures().anyMatch(failure -> step.equals(failure.step()));
    }

    private Stream<Failure> failures() {
        return Stream.concat(storedFailures.stream(), otherFailures.stream());
    }

    public synchronized void join(Strand strand) {
        strands.add(strand);
        if (stopping) {
            strand.stop();
        }
    }

    public synchronized void leave(Strand strand) {
        strands.remove(strand);
        notifyAll();
    }

    /** Stops and awaits the flows and partitions that outlive the job's own thread. */
    public void awaitStrands() {
        synchronized (this) {
            if (strands.isEmpty()) {
                return;
            }
        }
        stop();
        synchronized (this) {
            while (!strands.isEmpty()) {
                try {
                    wait();
                } catch (InterruptedException stillMustWait) {
                    // The end must not be recorded while a strand can still commit.
                }
            }
        }
    }

    public boolean isStopping() {
        return stopping;
    }

    /** Makes every step end after its current chunk, and no other begin. Tells running batchlets, on this thread. */
    public void stop() {
        List<StepRun> running;
        synchronized (this) {
            if (stopping) {
                return;
            }
            stopping = true;
            running = runningSteps();
            running.forEach(StepRun::markStopping);
            strands.forEach(Strand::stop);
        }
        running.forEach(StepRun::tellBatchlet);
    }

    /** Notes that a step has failed only because a database went away, which a scheduler treats as a crash. */
    void lostConnection() {
        lostConnection = true;
    }

    boolean hasLostConnection() {
        return lostConnection;
    }

    /** Stops the job in a way that lets a scheduler resume it, unless it is already stopping. */
    void suspend(Interruption cause) {
        if (!stopping) {
            interruption = cause;
        }
        stop();
    }

    /** Stops the job and makes it FAILED. Steps that do not end soon are interrupted. */
    public void abort(String reason) {
        if (abortReason == null) {
            abortReason = reason;
        }
        var _ = engine.running().after(INTERRUPT_AFTER, () -> runningSteps().forEach(StepRun::interrupt));
        stop();
    }

    public @Nullable String abortReason() {
        return abortReason;
    }

    private synchronized List<StepRun> runningSteps() {
        return strands.stream().map(Strand::step).filter(Objects::nonNull).toList();
    }

    void leaseRenewed(long beganAt) {
        leaseSeenAt = beganAt;
    }

    /**
     * An owner asks the database only if its lease may have run out.
     *
     * @throws OwnershipLostException if another process has taken over
     */
    public void checkOwnership() {
        if (loan != null) {
            repository().workers().check(loan.assignment().hold());
        } else if (System.nanoTime() - leaseSeenAt
                > repository().leases().lease().toNanos() * 2 / 3) {
            long now = System.nanoTime();
            repository().leases().renew(List.of(executionId()));
            if (repository()
                    .executions()
                    .find(executionId())
                    .filter(StoredExecution::isLive)
                    .isEmpty()) {
                throw new OwnershipLostException();
            }
            leaseSeenAt = now;
        }
    }

    /** Repeats a repository call while the database is away, for as long as the setting {@code reconnect} allows. */
    public <T> T patiently(Supplier<T> call) {
        long deadline =
                System.nanoTime() + engine.platform().settings().reconnect().toNanos();
        while (true) {
            Thread.interrupted();
            try {
                return call.get();
            } catch (RuntimeException e) {
                if (!Faults.isConnectionLoss(e) || System.nanoTime() - deadline > 0) {
                    throw e;
                }
                LockSupport.parkNanos(RECONNECT_PAUSE_NANOS);
            }
        }
    }

    /** Destroys the job-scoped beans. Needs the job's scope on the calling thread. */
    public void endLifetime() {
        lifetime.end();
    }

    private @Nullable Interruption interruptionOf(BatchStatus status) {
        if (status == BatchStatus.FAILED && lostConnection) {
            return Interruption.CRASH;
        }
        return status == BatchStatus.STOPPED ? interruption : null;
    }

    /** Records the end. If the database stays away, recovery records a failure later. */
    public ExecutionSummary finish(BatchStatus reached, @Nullable String exitStatus, @Nullable String restartOn) {
        BatchStatus status = abortReason != null && reached == BatchStatus.STOPPED ? BatchStatus.FAILED : reached;
        String exit =
                exitStatus == null || exitStatus.equals(reached.name()) ? status.name() : secrets.mask(exitStatus);
        if (status == BatchStatus.FAILED && !hasFailures()) {
            addFailure(new Failure(
                    null,
                    null,
                    requireNonNullElse(
                            abortReason, "A <fail> transition ended the job with the exit status " + exit + "."),
                    null));
        }
        log.flush();
        var ending = new ExecutionStore.Ending(status, exit, restartOn, otherFailures(), interruptionOf(status));
        StoredExecution row = admitted.execution();
        try {
            row = patiently(() -> repository()
                    .executions()
                    .finish(
                            executionId(),
                            ending,
                            !Objects.equals(restartOn, admitted.instance().restartOn())));
            // A takeover, or a commit whose answer was lost, may have left the repository knowing more.
            if (row.status() != status || status == BatchStatus.FAILED) {
                return repository().history().execution(executionId()).orElseThrow();
            }
            exit = requireNonNull(row.exitStatus());
        } catch (RuntimeException e) {
            addFailure(new Failure(
                    null,
                    null,
                    "The end of the execution could not be recorded. " + Faults.describe(e)
                            + " All that it committed is kept.",
                    Faults.stackTrace(e)));
            status = BatchStatus.FAILED;
            exit = status.name();
        }
        steps.replaceAll((id, step) -> step.endedAt() == null ? step.ended(BatchStatus.FAILED) : step);
        return new ExecutionSummary(
                row.id(),
                row.instanceId(),
                row.jobName(),
                status,
                exit,
                requireNonNullElse(row.startedAt(), row.createdAt()),
                requireNonNullElse(row.endedAt(), Instant.now()),
                row.owner(),
                admitted.storedParameters(),
                progress(),
                failures().toList());
    }
}
