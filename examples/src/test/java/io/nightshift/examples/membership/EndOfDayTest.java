package io.nightshift.examples.membership;

import static org.assertj.core.api.Assertions.assertThat;

import io.nightshift.explore.StepSummary;
import io.nightshift.launch.JobRequest;
import io.nightshift.testkit.Database;
import io.nightshift.testkit.JobTester;
import jakarta.batch.runtime.BatchStatus;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class EndOfDayTest {

    @RegisterExtension
    static final JobTester jobs = JobTester.on(Database.SQLITE).interruptions(2);

    @ParameterizedTest
    @EnumSource
    void theSeededNightComesOutTheSameWhereverItIsInterrupted(Database database) {
        jobs.use(database).complete(JobRequest.of("seed-members").with("members", 60));
        long changing = jobs.queryNumber("""
                select count(*) from member
                where status = 'ACTIVE' and last_visit <= '2025-01-31' or status = 'DORMANT' and last_visit > '2025-01-31'""");
        long leaving = jobs.queryNumber(
                "select count(*) from member where status = 'WITHDRAWN' and status_since <= '2026-01-01'");

        jobs.assertRestartable(JobRequest.of("end-of-day").with("date", "2026-01-31"));

        assertThat(jobs.queryNumber("select count(*) from outbox")).isPositive().isEqualTo(changing);
        assertThat(jobs.queryNumber("select 60 - count(*) from member"))
                .isPositive()
                .isEqualTo(leaving);
        assertThat(jobs.query("select distinct tier from member_rank order by 1"))
                .containsExactly("BRONZE", "GOLD", "SILVER");
    }

    @Test
    void oneStepRunsAlone() {
        StepSummary step = jobs.runStep("seed-members", "create-tables");

        assertThat(step.status()).isEqualTo(BatchStatus.COMPLETED);
        assertThat(jobs.queryNumber("select count(*) from member")).isZero();
    }
}
