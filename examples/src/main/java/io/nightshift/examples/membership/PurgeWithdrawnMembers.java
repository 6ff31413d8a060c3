package io.nightshift.examples.membership;

import io.nightshift.tasklet.RepeatStatus;
import io.nightshift.tasklet.StepContribution;
import io.nightshift.tasklet.Tasklet;
import jakarta.batch.api.BatchProperty;
import jakarta.enterprise.context.Dependent;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.List;

/** Deletes members who withdrew long enough ago, with all their data, one batch per transaction. */
@Named
@Dependent
public class PurgeWithdrawnMembers implements Tasklet {

    private static final String DUE =
            "select id from member where status = 'WITHDRAWN' and status_since <= ? and id > ? order by id limit ?";

    @Inject
    Sql sql;

    @Inject
    @BatchProperty
    Integer batchSize;

    @Override
    public RepeatStatus execute(StepContribution step) throws SQLException {
        LocalDate latest =
                step.parameters().getDate("date").minusDays(step.parameters().getLong("keep-days"));
        long lastId = step.stepContext().getLong("last-id", Long.MIN_VALUE);
        List<Long> ids = sql.query(DUE, row -> row.getLong(1), latest, lastId, batchSize);
        if (ids.isEmpty()) {
            return RepeatStatus.FINISHED;
        }
        sql.updateEach("delete from member where id = ?", ids, List::of);
        step.stepContext().put("last-id", ids.getLast());
        step.addRead(ids.size());
        step.addWritten(ids.size());
        return RepeatStatus.CONTINUABLE;
    }
}
