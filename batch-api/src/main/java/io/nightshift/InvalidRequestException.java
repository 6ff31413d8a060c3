package io.nightshift;

import org.jspecify.annotations.Nullable;

/** A setting, parameter, job definition or request is wrong. Nothing was stored or changed. */
public final class InvalidRequestException extends NightshiftException {
    public InvalidRequestException(String message) {
        super(message);
    }

    public InvalidRequestException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
