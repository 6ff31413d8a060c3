package io.nightshift.verification.workers.app;

import io.nightshift.item.ItemProcessor;
import io.nightshift.parameter.JobParameters;
import jakarta.enterprise.context.Dependent;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import jakarta.transaction.TransactionSynchronizationRegistry;

/** Makes a record of each number, and strikes where {@link Target} would. */
@Named("envelope")
@Dependent
public class Envelope implements ItemProcessor<Long, Envelope.Letter> {
    /** What is sent. */
    public record Letter(long id) {}

    @Inject
    JobParameters parameters;

    @Inject
    TransactionSynchronizationRegistry transactions;

    @Override
    public Letter process(Long number) {
        if (parameters.has("strike") && number == Target.STRUCK) {
            Strike.due(parameters).ifPresent(transactions::registerInterposedSynchronization);
        }
        return new Letter(number);
    }
}
