package io.nightshift.examples.war;

import static org.assertj.core.api.Assertions.assertThat;

import io.nightshift.launch.JobRequest;
import io.nightshift.testkit.Database;
import io.nightshift.testkit.JobTester;
import jakarta.batch.runtime.BatchRuntime;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** A WAR's jobs are tested like any others, though {@code batch-ee} is on the class path. */
class WithoutServerTest {
    @RegisterExtension
    static final JobTester jobs = JobTester.on(Database.SQLITE);

    @Test
    void theTestKitRunsTheJobs() {
        jobs.complete(JobRequest.of("seed-members").with("members", 20));

        assertThat(jobs.queryNumber("select count(*) from member")).isEqualTo(20);
        assertThat(BatchRuntime.getJobOperator().getJobNames()).containsExactly("seed-members");
    }
}
