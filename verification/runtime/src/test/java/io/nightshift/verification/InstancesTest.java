package io.nightshift.verification;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.nightshift.explore.ExecutionQuery;
import io.nightshift.explore.ExecutionSummary;
import io.nightshift.explore.Failure;
import io.nightshift.explore.StepSummary;
import io.nightshift.job.Job;
import io.nightshift.launch.JobRequest;
import io.nightshift.launch.LaunchResult;
import io.nightshift.parameter.JobParameters;
import io.nightshift.parameter.ParametersValidator;
import io.nightshift.tasklet.RepeatStatus;
import io.nightshift.verification.support.OnBothDatabases;
import io.nightshift.verification.support.Rows;
import io.nightshift.verification.support.Xml;
import jakarta.batch.operations.JobOperator;
import jakarta.batch.operations.JobStartException;
import jakarta.batch.runtime.BatchRuntime;
import jakarta.batch.runtime.BatchStatus;
import jakarta.batch.runtime.JobExecution;
import jakarta.transaction.UserTransaction;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.TimeZone;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;

class InstancesTest extends OnBothDatabases {
    private static final String DECLARED = """
            <properties>
              <property name='nightshift.parameter.day' value='date; required; identifying'/>
              <property name='nightshift.parameter.rate' value='decimal; identifying; default=1'/>
              <property name='nightshift.parameter.at' value='instant; identifying'/>
              <property name='nightshift.parameter.file' value='path; identifying'/>
              <property name='nightshift.parameter.size' value='integer; default=10; min=1'/>
              <property name='nightshift.parameter.mark' value='text; fixed'/>
            </properties>""";
    private static final String ONE_STEP = "<step id='work'><batchlet ref='work'/></step>";

    private final List<JobParameters> seen = new ArrayList<>();
    private final AtomicBoolean failing = new AtomicBoolean();

    private Xml job(String header) {
        return Xml.job(header + ONE_STEP).tasklet("work", step -> {
            seen.add(step.parameters());
            if (failing.get()) {
                throw new IllegalStateException("not yet");
            }
            return RepeatStatus.FINISHED;
        });
    }

    @Test
    void aFailedWriteIsResumedAtItsChunk() {
        Job job = Xml.chunk("item-count='10'", "", false)
                .reading(100)
                .shared("writer", Rows.plainWriter(Rows.failingTimes(35, 1)));

        ExecutionSummary failed = jobs.run(job);
        assertThat(failure(failed)).isEqualTo("Writing item 31 to item 40: IllegalArgumentException: flaky item 35.");
        assertThat(stored()).isEqualTo(Rows.upTo(30));

        ExecutionSummary resumed = jobs.complete(job);
        assertThat(resumed.instanceId()).isEqualTo(failed.instanceId());
        assertThat(resumed.step("load").earlier().written()).isEqualTo(30);
        assertThat(stored()).isEqualTo(Rows.upTo(100));
        assertThat(jobs.query("select status, read_count, write_count, commit_count, rollback_count from "
                        + repository("batch_step_execution") + " order by id"))
                .containsExactly("FAILED|30|30|3|1", "COMPLETED|70|70|8|0");
    }

    @Test
    void countsAreCurrentAfterEveryChunk() {
        var whileRunning = new ArrayList<Long>();
        jobs.complete(Xml.chunk("item-count='10'", "", false).reading(30, item -> {
            if (item % 10 == 1) {
                whileRunning.add(jobs.nightshift()
                        .explorer()
                        .executions(ExecutionQuery.latest(1))
                        .get(0)
                        .step("load")
                        .counts()
                        .written());
            }
        }));

        assertThat(whileRunning).containsExactly(0L, 10L, 20L);
    }

    @Test
    void aCompleteInstanceRunsNoStepUntilTheNextIsAskedFor() {
        JobRequest request = JobRequest.of(job(""));
        ExecutionSummary first = jobs.complete(request);

        var again = (LaunchResult.AlreadyComplete) jobs.launch(request);
        assertThat(again.execution())
                .extracting(ExecutionSummary::instanceId, ExecutionSummary::exitStatus, ExecutionSummary::steps)
                .containsExactly(first.instanceId(), "NOOP", List.of());

        failing.set(true);
        long next = jobs.run(request.next()).instanceId();
        failing.set(false);
        assertThat(jobs.complete(request.next()).instanceId()).isEqualTo(next).isNotEqualTo(first.instanceId());
        assertThat(seen).hasSize(3);
    }

    @Test
    void theNextInstanceRaisesTheRunId() {
        jobs.complete(JobRequest.of(job("")).with("run.id", 4));

        assertThat(jobs.complete(JobRequest.of(job("")).next()).parameters()).containsEntry("run.id", "5");
        assertThat(jobs.launch(JobRequest.of(job("")).with("run.id", "04")))
                .isInstanceOf(LaunchResult.AlreadyComplete.class);
    }

    @Test
    void theNextInstanceOfADailyJobIsTheNextDay() {
        JobRequest request = JobRequest.of(
                job("<properties><property name='nightshift.parameter.day' value='date; daily'/></properties>"));
        assertThat(refusal(request.next())).contains("needs the parameter 'day'");
        jobs.complete(request.with("day", "2026-02-28"));
        jobs.complete(request.with("day", "2026-01-05"));

        failing.set(true);
        jobs.run(request.next());
        failing.set(false);
        jobs.complete(request.next());
        jobs.complete(request.next());

        assertThat(seen)
                .extracting(parameters -> parameters.getDate("day").toString())
                .endsWith("2026-03-01", "2026-03-01", "2026-03-02");
    }

    @Test
    void identityRestsOnTypedValuesWhateverTheirOrderSpellingZoneAndLocale() {
        Path file = jobs.directory().resolve("in.csv");
        jobs.complete(JobRequest.of(job(DECLARED))
                .with("day", "2026-01-31")
                .with("rate", "1.0")
                .with("at", "2026-01-31T22:00:00Z")
                .with("file", file));
        TimeZone zone = TimeZone.getDefault();
        Locale locale = Locale.getDefault();
        try {
            TimeZone.setDefault(TimeZone.getTimeZone("Asia/Seoul"));
            Locale.setDefault(Locale.forLanguageTag("ar-EG"));

            assertThat(jobs.launch(JobRequest.of(job(DECLARED))
                            .with("file", jobs.directory().resolve("x/../in.csv"))
                            .with("size", 5)
                            .with("at", "2026-02-01T07:00:00+09:00")
                            .with("day", LocalDate.of(2026, 1, 31))))
                    .isInstanceOf(LaunchResult.AlreadyComplete.class);
            jobs.complete(JobRequest.of(job(DECLARED)).with("day", "2026-01-31").with("rate", "1.5"));
        } finally {
            TimeZone.setDefault(zone);
            Locale.setDefault(locale);
        }
    }

    @Test
    void wrongParametersAreRefusedBeforeAnythingIsStored() {
        JobRequest request = JobRequest.of(job(DECLARED));

        assertThat(refusal(request.with("dya", "2026-01-31"))).contains("no parameter 'dya'", "Did you mean 'day'?");
        assertThat(refusal(request.with("day", "2026-02-30"))).contains("'day'", "expected a date", "2026-02-30");
        assertThat(refusal(request.with("day", "2026-01-31").with("size", 0))).contains("'size'", "at least 1");
        assertThat(refusal(request)).contains("needs the parameter 'day'");
        assertThat(refusal(JobRequest.of(job("")).with("text", "a\0b"))).contains("NUL");
        ParametersValidator weekdays = parameters -> List.of(parameters.getString("day") + " is a holiday.");
        assertThat(refusal(JobRequest.of(
                                job("<properties><property name='nightshift.validator' value='check'/></properties>")
                                        .shared("check", weekdays))
                        .with("day", "Friday")))
                .contains("Friday is a holiday.");
        assertThat(jobs.queryNumber("select count(*) from " + repository("batch_job_instance")))
                .isZero();
    }

    @Test
    void textArrivesIntact() {
        Map<String, String> values = Map.of("ids", "1,2,3", "q", "a=b", "empty", "", "name", "야간 근무 🌙");

        ExecutionSummary run = jobs.complete(JobRequest.of(job("")).with(values));

        assertThat(seen.get(0).values()).isEqualTo(values);
        assertThat(jobs.nightshift()
                        .explorer()
                        .execution(run.executionId())
                        .orElseThrow()
                        .parameters())
                .isEqualTo(values);
    }

    @Test
    void aRestartInheritsParametersButCannotChangeThoseThatIdentify() {
        Map<String, String> first = Map.of("day", "2026-01-31", "fail", "true", "note", "kept");
        long failed = jobs.run(JobRequest.of("declared").with(first)).executionId();

        assertThat(refusal(JobRequest.restart(failed).with("day", "2026-02-01")))
                .contains("'day' identifies the instance");
        assertThat(jobs.complete(JobRequest.restart(failed).with("fail", false)).parameters())
                .containsEntry("note", "kept")
                .containsEntry("day", "2026-01-31");
        assertThat(jobs.launch(JobRequest.restart(failed))).isInstanceOf(LaunchResult.AlreadyComplete.class);
    }

    @Test
    void aFixedParameterIsInheritedAndCannotChangeOnceItemsAreCommitted() {
        Xml chunks = Xml.chunk("item-count='2'", "", false)
                .reading(6)
                .shared("writer", Rows.plainWriter(Rows.failingTimes(3, 1)));
        JobRequest request = JobRequest.of(new Xml(DECLARED + chunks.body(), chunks.artifacts()))
                .with("day", "2026-01-31");
        jobs.run(request.with("mark", ","));

        assertThat(refusal(request.with("mark", "."))).contains("already committed with mark=,");
        assertThat(jobs.complete(request).parameters()).containsEntry("mark", ",");
    }

    @Test
    void jobOperatorKeepsIdentityOnlyForJobsThatDeclareIt() {
        JobOperator operator = BatchRuntime.getJobOperator();
        var parameters = new Properties();
        parameters.setProperty("day", "2026-01-31");
        parameters.setProperty("fail", "true");
        long failed = ended(operator, operator.start("declared", parameters));
        parameters.setProperty("fail", "false");
        long resumed = ended(operator, operator.start("declared", parameters));

        assertThat(operator.getJobInstance(resumed).getInstanceId())
                .isEqualTo(operator.getJobInstance(failed).getInstanceId());
        assertThatThrownBy(() -> operator.start("declared", parameters))
                .isInstanceOf(JobStartException.class)
                .hasMessageContaining("already complete");
        assertThatThrownBy(() -> operator.start("nosuch", parameters))
                .isInstanceOf(JobStartException.class)
                .hasMessageContaining("no job 'nosuch'");
        assertThatThrownBy(() -> operator.start("broken", null))
                .isInstanceOf(JobStartException.class)
                .hasMessageContaining("broken.xml line 3");
        assertThat(operator.getRunningExecutions("declared")).isEmpty();

        ended(operator, operator.start("hello", null));
        ended(operator, operator.start("hello", null));
        assertThat(operator.getJobInstanceCount("hello")).isEqualTo(2);
    }

    @Test
    void aStartInsideTheCallersTransactionRunsWhateverBecomesOfThat() throws Exception {
        JobOperator operator = BatchRuntime.getJobOperator();
        UserTransaction transaction = jobs.nightshift().bean(UserTransaction.class);
        transaction.begin();
        long id;
        try {
            id = operator.start("hello", null);
        } finally {
            transaction.rollback();
        }

        assertThat(operator.getJobExecution(ended(operator, id)).getBatchStatus())
                .isEqualTo(BatchStatus.COMPLETED);
    }

    private static long ended(JobOperator operator, long id) {
        JobExecution execution = operator.getJobExecution(id);
        await().pollInterval(Duration.ofMillis(10)).until(() -> execution.getEndTime() != null);
        return id;
    }

    @Test
    void anAbandonedInstanceIsOver() {
        failing.set(true);
        long failed = jobs.run(job("")).executionId();
        failing.set(false);
        jobs.nightshift().operations().abandon(failed);

        assertThat(refusal(JobRequest.of(job("")))).contains("abandoned", "--next");
        assertThat(jobs.complete(JobRequest.of(job("")).next()).parameters()).containsEntry("run.id", "2");
    }

    @Test
    void aRestartFromAStepRepeatsItAndThoseAfterIt() {
        var ran = new ArrayList<String>();
        Xml job = Xml.job(
                "<step id='a' next='f'><batchlet ref='a'/></step><flow id='f' next='d'><step id='b' next='c'><batchlet ref='b'/></step><step id='c'><batchlet ref='c'/></step></flow><step id='d'><batchlet ref='d'/></step>");
        for (String step : List.of("a", "b", "c", "d")) {
            job = job.batchlet(step, () -> {
                ran.add(step);
                Rows.failing(4).accept(ran.size());
                return null;
            });
        }
        jobs.run(job);

        assertThat(refusal(JobRequest.of(job).from("x"))).contains("no step 'x'");
        jobs.complete(JobRequest.of(job).from("c"));
        assertThat(ran).containsExactly("a", "b", "c", "d", "c", "d");
    }

    @Test
    void aFlowAfterARestartPointRuns() {
        Job job = Xml.job(
                        "<step id='a'><batchlet ref='x'/><stop on='*' restart='b'/></step><step id='b' next='f'><batchlet ref='x'/></step><flow id='f'><step id='c'><batchlet ref='x'/></step></flow>")
                .batchlet("x", () -> null);

        assertThat(jobs.run(job).status()).isEqualTo(BatchStatus.STOPPED);
        assertThat(jobs.complete(job).steps()).extracting(StepSummary::name).containsExactly("b", "c");
    }

    @Test
    void aFailedStepStaysVisibleInAJobThatWentOn() {
        ExecutionSummary run = jobs.complete(Xml.job(
                        "<step id='a'><batchlet ref='a'/><next on='*' to='b'/></step><step id='b'><batchlet ref='b'/></step>")
                .batchlet("a", () -> {
                    throw new IOException("no file");
                })
                .batchlet("b", () -> null));

        assertThat(run.step("a").status()).isEqualTo(BatchStatus.FAILED);
        assertThat(run.failures())
                .singleElement()
                .extracting(Failure::step, Failure::message)
                .containsExactly("a", "IOException: no file");
    }

    @Test
    void anyMessageCanBeRecorded() {
        String message = "nul \0 lone \uD800 emoji 🌙 " + "x".repeat(3_000_000);
        long id = jobs.run(Xml.job(ONE_STEP).tasklet("work", step -> {
                    step.setExitStatus("bad \0");
                    throw new IllegalStateException(message);
                }))
                .executionId();

        ExecutionSummary recorded = jobs.nightshift().explorer().execution(id).orElseThrow();
        assertThat(recorded.status()).isEqualTo(BatchStatus.FAILED);
        assertThat(failure(recorded))
                .startsWith("IllegalStateException: nul \\u0000 lone \\ud800 emoji 🌙 xx")
                .endsWith("[cut]");
    }
}
