package io.nightshift.spi;

import org.jspecify.annotations.Nullable;

/** Ties a step to the thread that runs it. Only a runtime binds one. */
public final class CurrentStep {
    private static final ThreadLocal<StepServices> STEP = new ThreadLocal<>();

    private CurrentStep() {}

    /** Binds the step to the calling thread; null unbinds. */
    public static void bind(@Nullable StepServices step) {
        if (step == null) {
            STEP.remove();
        } else {
            STEP.set(step);
        }
    }

    static StepServices get() {
        StepServices step = STEP.get();
        if (step == null) {
            throw new IllegalStateException(
                    "This thread is not running a step. Use the artifact from a job, in open() or later.");
        }
        return step;
    }
}
