package io.nightshift.persistence.internal;

import io.nightshift.NightshiftException;

/** The fence held: this process no longer owns the execution, and may commit nothing more. */
public final class OwnershipLostException extends NightshiftException {

    public OwnershipLostException() {
        super(
                "Another process took this execution over, because this one was silent for longer than its lease. This process committed nothing after that.");
    }
}
