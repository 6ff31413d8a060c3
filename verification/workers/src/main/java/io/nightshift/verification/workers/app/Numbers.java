package io.nightshift.verification.workers.app;

import io.nightshift.context.ExecutionContext;
import io.nightshift.item.ItemReader;
import io.nightshift.parameter.JobParameters;
import jakarta.enterprise.context.Dependent;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import org.jspecify.annotations.Nullable;

/** Reads the numbers from 1 to the parameter {@code items}. */
@Named("numbers")
@Dependent
public class Numbers implements ItemReader<Long> {
    @Inject
    JobParameters parameters;

    private long position;
    private long last;

    @Override
    public void open(ExecutionContext checkpoint) {
        position = checkpoint.getLong("position", 0);
        last = parameters.getLong("items");
    }

    @Override
    public @Nullable Long read() {
        return position < last ? ++position : null;
    }

    @Override
    public void update(ExecutionContext checkpoint) {
        checkpoint.put("position", position);
    }
}
