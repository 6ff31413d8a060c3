package io.nightshift.runtime.internal.execution;

import io.nightshift.spi.CurrentStep;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What the calling thread works for: a strand of a job, and the artifact that was called last. */
public final class Scope {
    private static final ThreadLocal<Scope> CURRENT = new ThreadLocal<>();

    private final Strand strand;
    private final @Nullable StepRun borrowedFor;
    private final @Nullable Scope outer;
    private Map<String, String> properties = Map.of();

    private Scope(Strand strand, @Nullable StepRun borrowedFor, @Nullable Scope outer) {
        this.strand = strand;
        this.borrowedFor = borrowedFor;
        this.outer = outer;
    }

    public static @Nullable Scope find() {
        return CURRENT.get();
    }

    public static Scope current() {
        Scope scope = CURRENT.get();
        if (scope == null) {
            throw new IllegalStateException(
                    "This thread is not running a job, so it has no job or step to answer for.");
        }
        return scope;
    }

    /** Makes the calling thread the strand's own. */
    public static Scope enter(Strand strand) {
        return bind(new Scope(strand, null, CURRENT.get()));
    }

    /** Lends the calling thread to another thread's step. */
    public static Scope assist(StepRun step) {
        return bind(new Scope(step.strand(), step, CURRENT.get()));
    }

    private static Scope bind(Scope scope) {
        CURRENT.set(scope);
        StepRun step = scope.step();
        CurrentStep.bind(step == null ? null : step.services());
        return scope;
    }

    public void leave() {
        if (outer == null) {
            CURRENT.remove();
            CurrentStep.bind(null);
        } else {
            bind(outer);
        }
    }

    public Strand strand() {
        return strand;
    }

    public JobRun run() {
        return strand.run();
    }

    public @Nullable StepRun step() {
        return borrowedFor != null ? borrowedFor : strand.step();
    }

    public StepRun requireStep() {
        StepRun step = step();
        if (step == null) {
            throw new IllegalStateException(
                    "No step is running here: job listeners and deciders have only the job's context.");
        }
        return step;
    }

    /** The properties that {@code @BatchProperty} answers from. */
    public Map<String, String> properties() {
        return properties;
    }

    public void use(Map<String, String> artifactProperties) {
        properties = artifactProperties;
    }

    /** Notes the exception as the cause of the failure that it is about to bring on. */
    public void blame(Throwable thrown) {
        StepRun step = step();
        if (step == null) {
            strand.blame().first(thrown);
        } else {
            step.blame().first(thrown);
        }
    }
}
