package io.nightshift.runtime.internal.execution;

import io.nightshift.explore.Failure;
import io.nightshift.persistence.internal.StepKey;
import io.nightshift.runtime.internal.Faults;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The cause of a failure, caught where it is thrown, because JBatch only logs it. */
public final class Blame {
    private @Nullable Throwable cause;
    private @Nullable String message;
    private @Nullable Exception latest;

    /** Keeps an earlier cause: what fails during the clean-up is seldom the reason. */
    public synchronized void first(Throwable thrown) {
        if (cause == null && message == null) {
            exactly(thrown, null);
        }
    }

    /** Replaces the cause, with a message that says more than the exception does. */
    public synchronized void exactly(@Nullable Throwable thrown, @Nullable String explanation) {
        cause = thrown;
        message = explanation;
        if (thrown instanceof Exception exception) {
            latest = exception;
        }
    }

    /** The exception was skipped or will be retried. */
    public synchronized void forgive() {
        cause = null;
        message = null;
    }

    /** The last exception, forgiven or not, for {@code StepContext.getException}. */
    public synchronized @Nullable Exception latest() {
        return latest;
    }

    synchronized @Nullable Throwable cause() {
        return cause;
    }

    synchronized Optional<Failure> failure(@Nullable StepKey step) {
        String text = message != null ? message : cause == null ? null : Faults.describe(cause);
        return Optional.ofNullable(text)
                .map(said -> new Failure(
                        step == null ? null : step.name(),
                        step == null ? null : step.partitionOrNull(),
                        said,
                        cause == null ? null : Faults.stackTrace(cause)));
    }
}
