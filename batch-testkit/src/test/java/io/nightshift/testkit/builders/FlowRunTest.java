package io.nightshift.testkit.builders;

import static io.nightshift.testkit.Ledger.copy;
import static io.nightshift.testkit.Ledger.entries;
import static io.nightshift.testkit.Ledger.mark;
import static jakarta.batch.runtime.BatchStatus.COMPLETED;
import static jakarta.batch.runtime.BatchStatus.FAILED;
import static jakarta.batch.runtime.BatchStatus.STOPPED;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.nightshift.explore.ExecutionSummary;
import io.nightshift.job.Artifact;
import io.nightshift.job.Decision;
import io.nightshift.job.Flow;
import io.nightshift.job.FlowBuilder;
import io.nightshift.job.Job;
import io.nightshift.job.JobBuilder;
import io.nightshift.job.Partitions;
import io.nightshift.job.Step;
import io.nightshift.job.StepBuilder;
import io.nightshift.job.TaskletStepBuilder;
import io.nightshift.launch.JobRequest;
import io.nightshift.launch.Launch;
import io.nightshift.launch.LaunchResult;
import io.nightshift.parameter.JobParameters;
import io.nightshift.parameter.ParameterSpec;
import io.nightshift.parameter.ParameterType;
import io.nightshift.parameter.ParametersValidator;
import io.nightshift.spi.StepObserver.Point;
import io.nightshift.tasklet.RepeatStatus;
import io.nightshift.tasklet.StepContribution;
import io.nightshift.tasklet.Tasklet;
import io.nightshift.testkit.Database;
import io.nightshift.testkit.Fault;
import io.nightshift.testkit.JobTester;
import io.nightshift.testkit.Ledger;
import jakarta.batch.api.BatchProperty;
import jakarta.batch.runtime.BatchStatus;
import jakarta.inject.Inject;
import java.sql.SQLException;
import java.time.DayOfWeek;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.CyclicBarrier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What {@link JobBuilder} and {@link FlowBuilder} compile to, on the real runtime. */
class FlowRunTest {

    private static final String TEXT = "a\t<b> & \"c\";\n야간 #{systemProperties['java.home']}?:d; #{'#'}";

    @RegisterExtension
    static final JobTester jobs =
            JobTester.on(Database.SQLITE).setUp(Ledger.TABLE).interruptions(2);

    private final Step a = mark("a");
    private final Step b = mark("b");
    private final Step c = mark("c");

    @ParameterizedTest
    @CsvSource({"SKIPPED_2, c", "SKIPPED_22, b", "OTHER, b"})
    void theMostSpecificTransitionIsTaken(String status, String taken) {
        Step first = mark("a", status).build();

        jobs.complete(job().start(first)
                .on("*")
                .to(b)
                .from(first)
                .on("SKIPPED_?")
                .to(c)
                .build());

        assertThat(entries(jobs)).containsExactly("a", taken);
    }

    @Test
    void aFailedStepCanBeRoutedButNextDoesNotFollowIt() {
        jobs.inject(Fault.at(Point.BEFORE_COMMIT, 1).inStep("a").times(2));

        assertThat(jobs.run(new JobBuilder("plain").start(a).next(b).build()).status())
                .isEqualTo(FAILED);
        jobs.complete(job().start(a).on("FAILED").to(c).from(a).next(b).build());

        assertThat(entries(jobs)).containsExactly("c");
    }

    @ParameterizedTest
    @CsvSource({
        "EMPTY, COMPLETED, NO_WORK",
        "BAD, FAILED, REFUSED",
        "WAIT, STOPPED, STOPPED",
        "COMPLETED, COMPLETED, COMPLETED",
        "UNFORESEEN, FAILED, FAILED"
    })
    void aTransitionEndsFailsOrStopsTheJob(String stepStatus, BatchStatus status, String exitStatus) {
        ExecutionSummary execution = jobs.run(job().start(mark("a", stepStatus).build())
                .on("EMPTY")
                .end("NO_WORK")
                .on("BAD")
                .fail("REFUSED")
                .on("WAIT")
                .stop()
                .build());

        assertThat(execution.status()).isEqualTo(status);
        assertThat(execution.exitStatus()).isEqualTo(exitStatus);
    }

    @Test
    void aRestartAfterAStopBeginsAtTheNamedStep() {
        Flow rest = new FlowBuilder("rest").start(c).build();
        Job job = job().start(a).on("COMPLETED").stopAndRestart(b).next(rest).build();

        assertThat(jobs.run(job).status()).isEqualTo(STOPPED);
        assertThat(entries(jobs)).containsExactly("a");
        jobs.complete(job);
        assertThat(entries(jobs)).containsExactly("a", "b", "c");
    }

    @ParameterizedTest
    @CsvSource({"LEFT, COMPLETED, 'a,b'", "RIGHT, COMPLETED, 'a,c'", "LFET, FAILED, a"})
    void aDeciderChoosesAndAnAnswerWithoutATransitionFailsTheJob(String way, BatchStatus status, String steps) {
        Decision decision =
                Decision.from("way", setup -> previous -> setup.parameters().getString("way"));
        Job job = job().start(a)
                .next(decision)
                .on("LEFT")
                .to(b)
                .from(decision)
                .on("RIGHT")
                .to(c)
                .build();

        assertThat(jobs.run(JobRequest.of(job).with("way", way)).status()).isEqualTo(status);
        assertThat(String.join(",", entries(jobs))).isEqualTo(steps);
    }

    @Test
    void endInAFlowEndsOnlyThatFlowAndSetsItsStatus() {
        Flow flow = new FlowBuilder("flow")
                .start(mark("a", "EMPTY").build())
                .on("EMPTY")
                .end("SKIPPED")
                .next(b)
                .build();

        jobs.complete(job().start(flow).on("SKIPPED").to(c).build());
        jobs.complete(new JobBuilder("reuse").start(flow).next(mark("d")).build());

        assertThat(entries(jobs)).containsExactly("a", "a", "c", "d");
    }

    @Test
    void theFlowsOfASplitRunAtOnceAndADeciderSeesThemAll() {
        var together = new CyclicBarrier(2);
        Tasklet meet = step -> {
            together.await(30, SECONDS);
            return RepeatStatus.FINISHED;
        };
        Step left = new StepBuilder("left").tasklet(meet).build();
        Flow right = new FlowBuilder("right")
                .start(new StepBuilder("meet").tasklet(meet).build())
                .next(a)
                .build();

        jobs.complete(job().split("both", left, right)
                .next(Decision.of("count", steps -> steps.length + " steps"))
                .on("2 steps")
                .to(b)
                .build());

        assertThat(entries(jobs)).containsExactly("a", "b");
    }

    @Test
    void aJobWithFlowsSplitsAndDecisionsIsRestartable() {
        Flow flow = new FlowBuilder("flow")
                .start(b)
                .next(Decision.of("more", steps -> "NO"))
                .on("NO")
                .end()
                .next(mark("never"))
                .build();
        Job job = job().start(a)
                .split("both", copy("copy", 3, 2).build(), flow)
                .next(c)
                .build();

        jobs.assertRestartable(JobRequest.of(job));

        assertThat(entries(jobs)).containsExactly("1", "2", "3", "a", "b", "c");
    }

    @Test
    void aStepMayRunAgainOnRestartUpToItsStartLimit() {
        Step again =
                copy("again", 1, 1).allowStartIfComplete(true).startLimit(2).build();
        Job job = job().start(a).next(again).next(b).build();
        jobs.inject(Fault.at(Point.BEFORE_COMMIT, 1).inStep("b").times(2));

        IntStream.range(0, 3)
                .forEach(attempt -> assertThat(jobs.run(job).status()).isEqualTo(FAILED));

        assertThat(entries(jobs)).containsExactly("1", "1", "a");
    }

    @Test
    void parametersAreCheckedSinglyAndTogetherBeforeAnythingRuns() {
        JobRequest request = JobRequest.of(
                job().parameter(ParameterSpec.of("first", ParameterType.DATE).required())
                        .parameter(ParameterSpec.of("last", ParameterType.DATE).defaultsTo("2026-01-31"))
                        .validator(given -> given.getDate("first").isAfter(given.getDate("last"))
                                ? List.of("The days are reversed.")
                                : List.of())
                        .validator(NotOnSundays.class)
                        .start(a)
                        .build());

        assertThatThrownBy(() -> jobs.run(request.with("frist", "2026-01-01")))
                .hasMessageContaining("Did you mean 'first'?");
        assertThatThrownBy(() -> jobs.run(request.with("first", "2026-02-01")))
                .hasMessageContainingAll("reversed", "Sunday");
        assertThat(entries(jobs)).isEmpty();
        assertThat(jobs.run(request.with("first", "2026-01-01")).status()).isEqualTo(COMPLETED);
    }

    @Test
    void textStaysTextInPropertiesDefaultsPlansAndParameters() {
        Artifact echo = Artifact.of(Echo.class);
        Step planned = new StepBuilder("planned")
                .tasklet(echo.propertyFromPartition("text", "text"))
                .partitions(Partitions.of(List.of(Map.of("text", TEXT))))
                .build();
        Step literalInPartition = new StepBuilder("both")
                .tasklet(echo.property("text", TEXT))
                .partitions(Partitions.of(1))
                .build();

        jobs.complete(
                job().parameter(ParameterSpec.of("text", ParameterType.TEXT).defaultsTo(TEXT))
                        .start(new StepBuilder("literal")
                                .tasklet(echo.property("text", TEXT))
                                .build())
                        .next(new StepBuilder("bound")
                                .tasklet(echo.propertyFromParameter("text", "text"))
                                .build())
                        .next(planned)
                        .next(literalInPartition)
                        .build());

        assertThat(entries(jobs)).containsExactly(TEXT, TEXT, TEXT, TEXT);
    }

    @Test
    void anExclusiveJobRefusesASecondRunWithOtherParameters() {
        var release = new CountDownLatch(1);
        JobRequest request = JobRequest.of(job().exclusive()
                .start(new StepBuilder("wait")
                        .tasklet(step -> RepeatStatus.continueIf(!release.await(30, SECONDS)))
                        .build())
                .build());

        Launch first = jobs.nightshift().launcher().start(request.with("n", 1));
        LaunchResult second = jobs.launch(request.with("n", 2));
        release.countDown();

        assertThat(second).isInstanceOf(LaunchResult.AlreadyRunning.class);
        assertThat(first.result().join()).isInstanceOf(LaunchResult.Finished.class);
    }

    @Test
    void aJobOrStepThatOutlastsItsTimeOutFails() {
        Duration limit = Duration.ofMillis(100);
        TaskletStepBuilder endless = new StepBuilder("endless").tasklet(step -> RepeatStatus.CONTINUABLE);

        ExecutionSummary ofJob =
                jobs.run(job().timeout(limit).start(endless.build()).build());
        ExecutionSummary ofStep = jobs.run(
                new JobBuilder("other").start(endless.timeout(limit).build()).build());

        assertThat(List.of(ofJob, ofStep)).allSatisfy(execution -> {
            assertThat(execution.status()).isEqualTo(FAILED);
            assertThat(execution.failures().get(0).message()).contains("100");
        });
    }

    private static JobBuilder job() {
        return new JobBuilder("job");
    }

    public static class NotOnSundays implements ParametersValidator {
        @Override
        public List<String> validate(JobParameters parameters) {
            return parameters.getDate("first").getDayOfWeek() == DayOfWeek.SUNDAY
                    ? List.of("It is a Sunday.")
                    : List.of();
        }
    }

    public static class Echo implements Tasklet {
        @Inject
        @BatchProperty
        String text;

        @Override
        public RepeatStatus execute(StepContribution step) throws SQLException {
            Ledger.write(List.of(text));
            return RepeatStatus.FINISHED;
        }
    }
}
