package io.nightshift.verification.serve;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.nightshift.NightshiftException;
import io.nightshift.explore.ExecutionSummary;
import io.nightshift.explore.StepSummary;
import io.nightshift.job.Job;
import io.nightshift.job.JobBuilder;
import io.nightshift.job.StepBuilder;
import io.nightshift.launch.JobRequest;
import io.nightshift.launch.Launch;
import io.nightshift.launch.LaunchResult;
import io.nightshift.operations.PurgeReport;
import io.nightshift.operations.PurgeRule;
import io.nightshift.operations.Retention;
import io.nightshift.tasklet.RepeatStatus;
import io.nightshift.testkit.Database;
import jakarta.batch.runtime.BatchStatus;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class RetentionTest {
    private static final List<String> TABLES =
            List.of("batch_job_execution", "batch_step_execution", "batch_reject", "batch_log");

    @ParameterizedTest
    @EnumSource
    void aPurgeRemovesWhatItsPreviewSaysAndSparesUnfinishedWorkAndIdentity(Database database) {
        try (Night night = new Night(database).boot("job.statements.resources = ledger")) {
            JobRequest completed = JobRequest.of("statements").with("branch", "North");
            night.turnOn("break");
            night.run(completed);
            long restartable =
                    night.run(JobRequest.of("note").with("text", "restartable")).executionId();
            night.room().operations().abandon(night.run(JobRequest.of("other")).executionId());
            night.turnOff();
            ExecutionSummary success = night.run(completed);
            night.turnOn("hold");
            Launch running = night.room().launcher().start(JobRequest.of("note").with("text", "running"));
            Night.until(() -> !running.progress().isEmpty());
            Retention retention = night.room().retention();
            PurgeRule rule = PurgeRule.olderThan(Duration.ofDays(30));
            night.clock.advance(Duration.ofDays(29));
            assertThat(retention.purge(rule)).isEqualTo(PurgeReport.NOTHING);

            night.clock.advance(Duration.ofDays(2));
            List<Long> before = sizes(night);
            PurgeReport preview = retention.preview(rule);
            assertThat(sizes(night)).isEqualTo(before);
            assertThat(retention.purge(rule)).isEqualTo(preview);

            assertThat(preview.instances()).isEqualTo(2);
            assertThat(List.of(preview.executions() + 2, preview.steps() + 2, preview.rejects(), preview.logLines()))
                    .isEqualTo(before)
                    .doesNotContain(0L);
            assertThat(sizes(night)).containsExactly(2L, 2L, 0L, 0L);
            for (String table : List.of("batch_job_parameter", "batch_failure", "batch_resource")) {
                assertThat(night.sql.count(table + " where execution_id not in (select id from batch_job_execution)"))
                        .isZero();
            }
            assertThat(night.room().monitor().statistics())
                    .filteredOn(job -> job.job().equals("statements"))
                    .singleElement()
                    .satisfies(job -> {
                        assertThat(job.lastSuccess()).isCloseTo(success.endedAt(), within(1, ChronoUnit.MILLIS));
                        assertThat(job.lastDuration()).isPositive().isCloseTo(success.duration(), Duration.ofMillis(2));
                    });

            night.turnOff();
            assertThat(((LaunchResult.Finished) running.result().join())
                            .execution()
                            .status())
                    .isEqualTo(BatchStatus.COMPLETED);
            assertThat(night.run(JobRequest.restart(restartable)).status()).isEqualTo(BatchStatus.COMPLETED);
            assertThat(night.launch(completed)).isInstanceOf(LaunchResult.AlreadyComplete.class);
            assertThat(((LaunchResult.Refused) night.launch(JobRequest.of("other"))).message())
                    .contains("abandoned");
            assertThat(night.run(JobRequest.of("other").next()).parameters()).containsEntry("run.id", "2");
        }
    }

    @Test
    void aStandingRuleKeepsEachJobsLatestInstances() {
        try (Night night = new Night(Database.POSTGRESQL).boot("retention.count = 2")) {
            Stream.of("note", "other", "note", "note", "note")
                    .forEach(job -> night.run(JobRequest.of(job).next()));
            assertThat(night.room()
                            .retention()
                            .preview(new PurgeRule("other", null, 0))
                            .executions())
                    .isEqualTo(1);
            assertThat(night.room().retention().preview(new PurgeRule(null, Duration.ofDays(1), 0)))
                    .isEqualTo(PurgeReport.NOTHING);
            assertThatThrownBy(() -> night.room().retention().preview(new PurgeRule("nose", null, 0)))
                    .hasMessageContaining("Did you mean 'note'?");

            night.scheduler().start();

            Night.until(() -> night.sql
                    .rows("select id from batch_job_execution order by id")
                    .equals(List.of("2", "4", "5")));
        }
    }

    @Test
    void aRestartedParentDoesNotRunItsPurgedChildAgain() {
        var first = new AtomicBoolean(true);
        Job parent = new JobBuilder("parent")
                .start(new StepBuilder("child")
                        .job("note")
                        .allowStartIfComplete(true)
                        .build())
                .next(new StepBuilder("last")
                        .tasklet(step -> {
                            if (first.getAndSet(false)) {
                                throw new NightshiftException("Not yet.");
                            }
                            return RepeatStatus.FINISHED;
                        })
                        .build())
                .build();
        try (Night night = new Night(Database.SQLITE).boot("")) {
            night.run(JobRequest.of(parent));
            assertThat(night.room().retention().purge(PurgeRule.keeping(0)).instances())
                    .isEqualTo(1);

            ExecutionSummary resumed = night.run(JobRequest.of(parent));

            assertThat(resumed.steps()).extracting(StepSummary::exitStatus).containsExactly("COMPLETED", "COMPLETED");
            assertThat(night.done("note")).hasSize(1);
        }
    }

    private static List<Long> sizes(Night night) {
        return TABLES.stream().map(night.sql::count).toList();
    }
}
