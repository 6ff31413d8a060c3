package io.nightshift.runtime.internal.execution;

import static java.util.Objects.requireNonNull;

import io.nightshift.explore.ExecutionSummary;
import io.nightshift.parameter.JobParameters;
import io.nightshift.persistence.internal.Repository;
import io.nightshift.persistence.internal.StepStore;
import io.nightshift.persistence.internal.StoredExecution;
import io.nightshift.persistence.internal.StoredInstance;
import io.nightshift.persistence.internal.StoredStep;
import io.nightshift.runtime.internal.Engine;
import io.nightshift.runtime.internal.Faults;
import io.nightshift.runtime.internal.definition.Element;
import io.nightshift.runtime.internal.definition.JobDefinition;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** An execution that this process owns, from its admission to its recorded end; or a worker's {@link Loan} of one. */
public final class JobRun {
    private static final long RECONNECT_PAUSE_NANOS = TimeUnit.MILLISECONDS.toNanos(250);

    private final Engine engine;
    private final Admitted admitted;
    private final @Nullable Loan loan;
    private final JobParameters parameters;
    private final RunSecrets secrets;
    private final RunLog log = new RunLog(this);
    private final Map<String, Element> stepElements = new HashMap<>();
    private final EarlierWork earlier;
    private final List<Element> artifacts = Collections.synchronizedList(new ArrayList<>());
    private final RunSteps steps = new RunSteps();
    private final Ownership ownership = new Ownership(this);
    private final RunFailures failures;
    private final Stopper stopper;
    private final Lifetime lifetime = new Lifetime();
    private final CompletableFuture<ExecutionSummary> result = new CompletableFuture<>();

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
        this.failures = new RunFailures(secrets);
        this.stopper = new Stopper(engine);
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

    public RunSteps steps() {
        return steps;
    }

    public RunFailures failures() {
        return failures;
    }

    public Stopper stopper() {
        return stopper;
    }

    Ownership ownership() {
        return ownership;
    }

    public EarlierWork earlier() {
        return earlier;
    }

    JobContextView newContextView() {
        return earlier.newContextView(engine.serializer());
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
}
