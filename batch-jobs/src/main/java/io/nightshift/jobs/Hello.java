package io.nightshift.jobs;

import jakarta.batch.api.AbstractBatchlet;
import jakarta.batch.api.BatchProperty;
import jakarta.batch.runtime.BatchStatus;
import jakarta.inject.Inject;

/** Logs its property {@code message}. It shows that an installation works, and is the smallest example of a batchlet. */
public final class Hello extends AbstractBatchlet {
    @Inject
    @BatchProperty
    String message = "Hello";

    @Override
    public String process() {
        System.getLogger(Hello.class.getName()).log(System.Logger.Level.INFO, message);
        return BatchStatus.COMPLETED.name();
    }
}
