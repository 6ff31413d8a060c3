package io.nightshift.verification.app;

import io.nightshift.context.ExecutionContext;
import io.nightshift.item.ItemReader;
import io.nightshift.parameter.JobParameters;
import jakarta.batch.api.BatchProperty;
import jakarta.enterprise.context.Dependent;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import org.jspecify.annotations.Nullable;

/**
 * Reads the numbers from 1 to the parameter {@code items} as rows of one stream. Without that parameter it never ends,
 * so a fault is sure to land in mid-work.
 */
@Named("sequence")
@Dependent
public class Sequence implements ItemReader<Sequence.Row> {
    /** A row of the table {@code target}. */
    public record Row(int stream, long id) {}

    @Inject
    @BatchProperty
    int stream;

    @Inject
    JobParameters parameters;

    private long position;
    private long last;

    static long last(JobParameters parameters) {
        return parameters.has("items") ? parameters.getLong("items") : Long.MAX_VALUE;
    }

    @Override
    public void open(ExecutionContext checkpoint) {
        position = checkpoint.getLong("position", 0);
        last = last(parameters);
    }

    @Override
    public @Nullable Row read() {
        return position < last ? new Row(stream, ++position) : null;
    }

    @Override
    public void update(ExecutionContext checkpoint) {
        checkpoint.put("position", position);
    }
}
