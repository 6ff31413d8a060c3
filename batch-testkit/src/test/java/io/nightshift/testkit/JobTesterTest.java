package io.nightshift.testkit;

import static io.nightshift.testkit.Ledger.copy;
import static io.nightshift.testkit.Ledger.entries;
import static io.nightshift.testkit.Ledger.job;
import static io.nightshift.testkit.Ledger.upTo;
import static jakarta.batch.runtime.BatchStatus.COMPLETED;
import static jakarta.batch.runtime.BatchStatus.FAILED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.nightshift.NightshiftException;
import io.nightshift.context.ExecutionContext;
import io.nightshift.context.StepScoped;
import io.nightshift.explore.ExecutionQuery;
import io.nightshift.explore.ExecutionSummary;
import io.nightshift.explore.Reject;
import io.nightshift.item.BadItemException;
import io.nightshift.item.ItemReader;
import io.nightshift.item.ItemWriter;
import io.nightshift.job.Artifact;
import io.nightshift.job.Job;
import io.nightshift.job.JobBuilder;
import io.nightshift.job.Step;
import io.nightshift.job.StepBuilder;
import io.nightshift.launch.JobRequest;
import io.nightshift.parameter.JobParameters;
import io.nightshift.spi.StepObserver.Point;
import io.nightshift.tasklet.RepeatStatus;
import jakarta.inject.Inject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

@ParameterizedClass
@EnumSource(Database.class)
class JobTesterTest {

    @RegisterExtension
    static final JobTester jobs = JobTester.on(Database.SQLITE)
            .setUp(Ledger.TABLE)
            .beans(Countdown.class)
            .interruptions(3);

    @Parameter
    Database database;

    @BeforeEach
    void chooseDatabase() {
        jobs.use(database);
    }

    @RepeatedTest(2)
    void eachTestBeginsWithNothingButItsSetUp() throws IOException {
        assertThat(jobs.nightshift().explorer().executions(ExecutionQuery.latest(1)))
                .isEmpty();
        assertThat(entries(jobs)).isEmpty();
        assertThat(jobs.directory()).isEmptyDirectory();

        jobs.execute("create table leftover (n integer)");
        Files.writeString(jobs.directory().resolve("leftover.txt"), "x");
        jobs.complete(job(copy("copy", 3, 10)));
    }

    @Test
    void theDatabaseCannotBeChangedInMidTest() {
        jobs.execute("insert into ledger values ('1')");
        Database other = database == Database.SQLITE ? Database.POSTGRESQL : Database.SQLITE;

        assertThatThrownBy(() -> jobs.use(other)).hasMessageContaining("Call use(...) first");
    }

    @Test
    void anInjectedFailureStrikesOnceWhateverTheSkipRules() {
        Step step = copy("copy", 25, 10).skip(Exception.class).skipLimit(9).build();
        jobs.failAtItem(17);

        assertThat(jobs.runStep(step).status()).isEqualTo(FAILED);
        assertThat(entries(jobs)).isEqualTo(upTo(10));

        assertThat(jobs.runStep(step).status()).isEqualTo(COMPLETED);
        assertThat(entries(jobs)).isEqualTo(upTo(25));
    }

    @Test
    void anInjectedExceptionIsJudgedByTheSkipRules() {
        jobs.inject(Fault.at(Point.READ, 2).inStep("copy").throwing(() -> new BadItemException("torn")));

        ExecutionSummary execution = jobs.complete(job(copy("copy", 3, 10).skipLimit(1)));

        assertThat(entries(jobs)).containsExactly("1", "3");
        assertThat(jobs.rejects(execution))
                .singleElement()
                .extracting(Reject::cause)
                .asString()
                .contains("torn");
    }

    @Test
    void aFailureThatNeverStrikesFailsTheTest() {
        jobs.failAtItem(4);
        jobs.complete(job(copy("copy", 3, 10)));

        assertThatThrownBy(jobs::endTest).hasMessage("No step came to the failure injected after writing item 4.");
    }

    @Test
    void aJobThatFailsOrIsRefusedFailsTheTestWithTheCause() {
        Job broken = job(new StepBuilder("broken").tasklet(step -> {
            throw new IOException("no tape");
        }));

        assertThatThrownBy(() -> jobs.complete(broken))
                .isInstanceOf(AssertionError.class)
                .hasMessageContaining("no tape");
        assertThatThrownBy(() -> jobs.run("absent"))
                .isInstanceOf(AssertionError.class)
                .hasMessageContaining("absent");
    }

    @Test
    void aStepScopedArtifactRunsAloneWithItsParameters() throws Exception {
        assertThat(jobs.inStep(Map.of("from", 3)).read(Countdown.class)).containsExactly(3L, 2L, 1L);
        assertThat(jobs.inStep(Map.of("from", 9))
                        .<Long>call(setup -> setup.bean(Countdown.class).read()))
                .isEqualTo(9);
        assertThatThrownBy(() ->
                        jobs.inStep(Map.of()).call(setup -> setup.parameters().getLong("from")))
                .isInstanceOf(NightshiftException.class)
                .hasMessageContaining("'from' is missing");
    }

    @Test
    void aWriterRunsAlone() {
        ItemWriter<Integer> writer = Ledger::write;

        jobs.inStep(Map.of()).write(Artifact.from(setup -> writer), List.of(1, 2));

        assertThat(entries(jobs)).isEqualTo(upTo(2));
    }

    @Test
    void theRestartCheckPassesASoundJobWithKeysAndTablesOfItsOwn() {
        String key = database == Database.SQLITE ? "integer primary key autoincrement" : "serial primary key";
        jobs.execute("create table parent (id " + key + ", n text); insert into parent (n) values ('0');"
                + "create table child (id integer references parent (id)); insert into child values (1)");
        Step derive = new StepBuilder("derive")
                .tasklet(step -> {
                    try (var connection = step.dataSource().getConnection();
                            var statement = connection.createStatement()) {
                        statement.execute("insert into parent (n) select entry from ledger");
                        statement.execute("create table derived as select count(*) as n from parent");
                    }
                    return RepeatStatus.FINISHED;
                })
                .build();
        Job job = new JobBuilder("job")
                .start(copy("copy", 5, 2).build())
                .next(derive)
                .build();

        assertThat(jobs.assertRestartable(JobRequest.of(job))).isGreaterThanOrEqualTo(14);

        assertThat(entries(jobs)).isEqualTo(upTo(5));
        assertThat(jobs.queryNumber("select n from derived")).isEqualTo(6);
    }

    @Test
    void theRestartCheckCatchesAReaderThatForgetsItsPosition() {
        Job job = job(new StepBuilder("copy").chunk(2).reader(Countdown.class).writer(Ledger::write));

        assertThatThrownBy(() -> jobs.assertRestartable(JobRequest.of(job).with("from", 5)))
                .isInstanceOf(AssertionError.class)
                .hasMessage(
                        "Interrupted after reading item 3 of step 'copy' and restarted, the job's result is not that"
                                + " of a clean run.\n  table %s: 2 extra: [4], [5].",
                        database == Database.SQLITE ? "\"ledger\"" : "ledger");
    }

    @Test
    void theRestartCheckCatchesAFileThatIsNotRolledBack() {
        Path file = jobs.directory().resolve("out.txt");
        Job job = job(new StepBuilder("copy")
                .chunk(2)
                .reader(ItemReader.of(upTo(3)))
                .writer(lines -> Files.write(file, lines, StandardOpenOption.CREATE, StandardOpenOption.APPEND)));

        assertThatThrownBy(() -> jobs.assertRestartable(JobRequest.of(job)))
                .hasMessageContaining("file out.txt: 2 extra: 1, 2");
    }

    @Test
    void theRestartCheckCatchesAJobThatRefusesToRestart() {
        Job job = new JobBuilder("job")
                .preventRestart()
                .start(copy("copy", 3, 2).build())
                .build();

        assertThatThrownBy(() -> jobs.assertRestartable(JobRequest.of(job))).hasMessageContaining("does not resume");
    }

    @Test
    void theRestartCheckRefusesToCompareNothing() {
        assertThatThrownBy(() -> jobs.assertRestartable(JobRequest.of(job(copy("copy", 0, 2)))))
                .hasMessageContaining("would prove nothing");
    }

    @Test
    void aResultThatVariesByItselfIsToldApartAndCanBeNarrowed() {
        JobRequest stamp = JobRequest.of(job(new StepBuilder("stamp").tasklet(step -> {
            Ledger.write(List.of(UUID.randomUUID()));
            return RepeatStatus.FINISHED;
        })));

        assertThatThrownBy(() -> jobs.assertRestartable(stamp)).hasMessageContaining("Two clean runs differ");
        assertThat(jobs.assertRestartable(stamp.next(), () -> jobs.query("select count(*) from ledger")))
                .isEqualTo(2);
    }

    /** Keeps no checkpoint, on purpose. */
    @StepScoped
    public static class Countdown implements ItemReader<Long> {
        @Inject
        JobParameters parameters;

        private long done;

        @Override
        public void open(ExecutionContext checkpoint) {}

        @Override
        public Long read() {
            long next = parameters.getLong("from") - done++;
            return next > 0 ? next : null;
        }

        @Override
        public void update(ExecutionContext checkpoint) {}
    }
}
