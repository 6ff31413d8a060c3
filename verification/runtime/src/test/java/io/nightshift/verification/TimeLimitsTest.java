package io.nightshift.verification;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.nightshift.explore.ExecutionSummary;
import io.nightshift.explore.StepSummary;
import io.nightshift.job.Job;
import io.nightshift.launch.JobRequest;
import io.nightshift.spi.JobProperties;
import io.nightshift.tasklet.RepeatStatus;
import io.nightshift.verification.support.OnBothDatabases;
import io.nightshift.verification.support.Rows;
import io.nightshift.verification.support.Xml;
import jakarta.batch.runtime.BatchStatus;
import jakarta.transaction.Status;
import jakarta.transaction.TransactionSynchronizationRegistry;
import java.sql.Connection;
import java.sql.Statement;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;

class TimeLimitsTest extends OnBothDatabases {
    private static String property(String name, String value) {
        return "<properties><property name='" + name + "' value='" + value + "'/></properties>";
    }

    @Test
    void aTransactionTimeOutIsNamedAndCommitsNothing() {
        ExecutionSummary run = jobs.run(Xml.job("<step id='load'>" + property(JobProperties.TRANSACTION_TIMEOUT, "1")
                        + "<chunk><reader ref='reader'/><writer ref='writer'/>" + Xml.SKIP + "</chunk></step>")
                .reading(1)
                .shared("writer", Rows.writer(item -> {
                    TransactionSynchronizationRegistry registry =
                            jobs.nightshift().bean(TransactionSynchronizationRegistry.class);
                    await().pollInSameThread().until(() -> registry.getTransactionStatus() == Status.STATUS_ROLLEDBACK);
                    Rows.insert("trace", 1);
                })));

        assertThat(failure(run)).contains("time limit of 1 s", "jakarta.transaction.global.timeout");
        assertThat(stored()).isEmpty();
        assertThat(stored("trace")).isEmpty();
    }

    @Test
    void aDriversOwnConnectionIsUselessOnceItsTransactionHasTimedOut() {
        ExecutionSummary run = jobs.run(Xml.job("<step id='load'>" + property(JobProperties.TRANSACTION_TIMEOUT, "1")
                        + "<batchlet ref='work'/></step>")
                .tasklet("work", step -> {
                    Connection raw = step.dataSource().getConnection().unwrap(Connection.class);
                    await().pollInSameThread().until(raw::isClosed);
                    try (Statement late = raw.createStatement()) {
                        late.execute("insert into target values (1)");
                    }
                    return RepeatStatus.FINISHED;
                }));

        assertThat(failure(run)).contains("time limit of 1 s");
        assertThat(run.failures().get(0).stackTrace()).doesNotContain("ConditionTimeoutException");
        assertThat(stored()).isEmpty();
        jobs.complete(JobRequest.of(Xml.chunk("", "", false).reading(3)).with("after", "the time-out"));
    }

    @Test
    void aStepTimeOutFailsTheJobAtACheckpoint() {

        Job job = Xml.job(
                        "<step id='work'>" + property(JobProperties.TIMEOUT, "300ms")
                                + "<batchlet ref='work'/><next on='*' to='after'/></step><step id='after'><batchlet ref='work'/></step>")
                .tasklet("work", step -> RepeatStatus.CONTINUABLE);

        ExecutionSummary run = jobs.run(job);

        assertThat(run.status()).isEqualTo(BatchStatus.FAILED);
        assertThat(run.steps()).extracting(StepSummary::status).containsExactly(BatchStatus.FAILED);
        assertThat(failure(run)).contains("Step 'work' ran longer than its time limit of 300 ms");
    }

    @Test
    void aJobTimeOutInterruptsABatchletThatIgnoresTheStop() {
        ExecutionSummary run = jobs.run(
                Xml.job(property(JobProperties.TIMEOUT, "200ms") + "<step id='work'><batchlet ref='work'/></step>")
                        .batchlet("work", () -> {
                            new CountDownLatch(1).await();
                            return null;
                        }));

        assertThat(run.status()).isEqualTo(BatchStatus.FAILED);
        assertThat(failure(run)).contains("The job ran longer than its time limit of 200 ms");
    }
}
