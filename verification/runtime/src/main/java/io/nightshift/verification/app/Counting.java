package io.nightshift.verification.app;

import io.nightshift.tasklet.RepeatStatus;
import io.nightshift.tasklet.StepContribution;
import io.nightshift.tasklet.Tasklet;
import jakarta.batch.api.BatchProperty;
import jakarta.enterprise.context.Dependent;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import java.sql.SQLException;
import java.util.stream.LongStream;

/** Inserts what {@link Sequence} would give, a few rows per call. */
@Named("counting")
@Dependent
public class Counting implements Tasklet {
    private static final int ROWS_PER_CALL = 5;

    @Inject
    Target target;

    @Inject
    @BatchProperty
    int stream;

    @Override
    public RepeatStatus execute(StepContribution step) throws SQLException {
        long done = step.stepContext().getLong("done", 0);
        long last = Sequence.last(step.parameters());
        long next = Math.min(last, done + ROWS_PER_CALL);
        target.write(LongStream.rangeClosed(done + 1, next)
                .mapToObj(id -> new Sequence.Row(stream, id))
                .toList());
        step.stepContext().put("done", next);
        step.addWritten(next - done);
        return RepeatStatus.continueIf(next < last);
    }
}
