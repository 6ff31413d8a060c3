package io.nightshift;

import org.jspecify.annotations.Nullable;

/**
 * A failure whose message is meant for an operator: it says where, what and what to do next.
 *
 * <p>The message is shown as it is, without a class name or stack trace. Thrown from an artifact, it fails the step
 * whatever the step's skip rules say, unless it is an {@link io.nightshift.item.BadItemException}.
 */
public class NightshiftException extends RuntimeException {
    public NightshiftException(String message) {
        super(message);
    }

    public NightshiftException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
