package io.nightshift.se.internal;

import io.nightshift.runtime.internal.ForwardingOperator;
import io.nightshift.se.Nightshift;
import jakarta.batch.operations.JobOperator;
import jakarta.enterprise.inject.spi.BeanManager;

/** What {@code BatchRuntime.getJobOperator()} returns: the operator of the open Nightshift, started if need be. */
public final class BootingJobOperator extends ForwardingOperator {
    /** Boots now, since code that has an operator may expect CDI to be up. */
    public BootingJobOperator() {
        Nightshift.current().bean(BeanManager.class);
    }

    @Override
    protected JobOperator operator() {
        return Nightshift.current().operator();
    }
}
