package io.nightshift.verification;

import static org.assertj.core.api.Assertions.assertThat;

import io.nightshift.job.Job;
import io.nightshift.launch.JobLauncher;
import io.nightshift.launch.JobRequest;
import io.nightshift.launch.Launch;
import io.nightshift.testkit.Database;
import io.nightshift.testkit.JobTester;
import io.nightshift.verification.support.Rows;
import io.nightshift.verification.support.Xml;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;

class PlacesTest {
    @RegisterExtension
    static final JobTester jobs = JobTester.on(Database.SQLITE).configure(builder -> builder.set("max-jobs", "1"));

    @Test
    @Timeout(60)
    void onlyTopLevelJobsWaitForAPlace() {
        var allPartitions = new CountDownLatch(8);
        var release = new CountDownLatch(1);
        Job job = Xml.job(
                        "<step id='s' next='child'><batchlet ref='b'/><partition><plan partitions='8'/></partition></step><step id='child'><batchlet ref='nightshift.job'><properties><property name='job' value='hello'/></properties></batchlet></step>")
                .batchlet("b", () -> {
                    allPartitions.countDown();
                    allPartitions.await();
                    release.await();
                    return null;
                });
        JobLauncher launcher = jobs.nightshift().launcher();
        List<Launch> launches = Rows.upTo(3).stream()
                .map(n -> launcher.start(JobRequest.of(job).with("n", n)))
                .toList();

        assertThat(jobs.query("select status from batch_job_execution order by id"))
                .containsExactly("STARTED", "STARTING", "STARTING");
        launches.get(2).stop();
        launches.get(2).result().join();
        release.countDown();
        launches.forEach(launch -> launch.result().join());

        assertThat(jobs.query("select job_name, status from batch_job_execution order by id"))
                .containsExactly("job|COMPLETED", "job|COMPLETED", "job|STOPPED", "hello|COMPLETED", "hello|COMPLETED");
    }
}
