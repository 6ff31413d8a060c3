package io.nightshift.jobs.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import io.nightshift.job.Job;
import io.nightshift.job.JobBuilder;
import io.nightshift.job.StepBuilder;
import io.nightshift.launch.JobRequest;
import io.nightshift.testkit.Database;
import org.junit.jupiter.api.Test;

final class JdbcOnPostgresTest extends JdbcTest {
    @Override
    protected Database database() {
        return Database.POSTGRESQL;
    }

    @Test
    void aProcedureGetsBoundArgumentsAndLeavesItsResultsInTheContext() {
        tasks(3);
        jobs.execute(
                "create or replace procedure retire(below integer, out retired bigint) language plpgsql as $$ begin"
                        + " delete from t where id < below; get diagnostics retired = row_count; end $$");
        Job job = new JobBuilder("retire")
                .start(new StepBuilder("call")
                        .tasklet(ProcedureTasklet.of("Retire", "below", "null"))
                        .promote("retired")
                        .build())
                .next(new StepBuilder("record")
                        .tasklet(SqlTasklet.of("update t set tier = :retired"))
                        .build())
                .build();

        jobs.complete(JobRequest.of(job).with("below", 3));

        assertThat(rows()).containsExactly("3|2|NEW");
    }
}
