package io.nightshift.examples.membership;

import io.nightshift.job.Decision;
import io.nightshift.job.Flow;
import io.nightshift.job.FlowBuilder;
import io.nightshift.job.Job;
import io.nightshift.job.JobBuilder;
import io.nightshift.job.Step;
import io.nightshift.job.StepBuilder;
import io.nightshift.parameter.JobParameters;
import jakarta.enterprise.context.Dependent;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Inject;
import java.sql.SQLException;

/**
 * The job {@code end-of-day}: the whole night's work.
 *
 * <p>Each part runs as the job that it is, so a part that was already run by hand for the day is not repeated.
 */
@Dependent
public class EndOfDay {

    @Inject
    Sql sql;

    @Produces
    Job endOfDay() {
        Decision anyChanges = Decision.from("any-changes", setup -> steps -> changes(setup.parameters()));
        Flow statuses = new FlowBuilder("statuses")
                .start(run("customer-status"))
                .next(anyChanges)
                .on("QUIET")
                .end()
                .on("CHANGED")
                .to(run("notify-members"))
                .build();
        return new JobBuilder("end-of-day")
                .description("Purges, then updates statuses and rankings in parallel")
                .parameter(BusinessDate.PARAMETER)
                .exclusive()
                .start(run("purge-withdrawn-members"))
                .split("updates", statuses, run("member-ranking"))
                .build();
    }

    private static Step run(String job) {
        return new StepBuilder(job).job(job).passParameters(BusinessDate.NAME).build();
    }

    /** Asks the tables, since a step's counts cover only its latest attempt. */
    private String changes(JobParameters parameters) throws SQLException {
        String query = "select id " + NotifyMembers.CHANGED + " limit 1";
        return sql.query(query, row -> row.getLong(1), BusinessDate.of(parameters))
                        .isEmpty()
                ? "QUIET"
                : "CHANGED";
    }
}
