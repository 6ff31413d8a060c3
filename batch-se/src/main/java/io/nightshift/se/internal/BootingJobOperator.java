package io.nightshift.se.internal;

import io.nightshift.runtime.internal.ForwardingOperator;
import io.nightshift.se.Nightshift;
import jakarta.batch.operations.JobOperator;

/** What {@code BatchRuntime.getJobOperator()} returns: the operator of the open Nightshift, started if need be. */
public final class BootingJobOperator extends ForwardingOperator {
    /** Boots now, so that {@code CDI.current()} works for code that has an operator. */
    public BootingJobOperator() {
        Nightshift.current().operator();
    }

    @Override
    protected JobOperator operator() {
        return Nightshift.current().operator();
    }
}
