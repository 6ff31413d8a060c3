package io.nightshift.verification.server;

import static jakarta.batch.runtime.BatchStatus.COMPLETED;
import static jakarta.batch.runtime.BatchStatus.FAILED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.nightshift.explore.ExecutionQuery;
import io.nightshift.explore.ExecutionSummary;
import io.nightshift.explore.JobExplorer;
import io.nightshift.explore.Reject;
import io.nightshift.launch.JobLauncher;
import io.nightshift.launch.JobRequest;
import io.nightshift.launch.Launch;
import io.nightshift.launch.LaunchResult;
import io.nightshift.verification.server.ledger.Desk;
import io.nightshift.verification.server.stage.Http;
import io.nightshift.verification.server.stage.Sql;
import io.nightshift.verification.server.stage.Wars;
import jakarta.annotation.Resource;
import jakarta.batch.operations.JobOperator;
import jakarta.batch.runtime.BatchRuntime;
import jakarta.enterprise.concurrent.ManagedExecutorService;
import jakarta.inject.Inject;
import jakarta.transaction.Status;
import jakarta.transaction.UserTransaction;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.Callable;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.assertj.core.api.Assertions;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;
import org.hamcrest.Matcher;
import org.jboss.arquillian.container.test.api.Deployment;
import org.jboss.arquillian.junit5.ArquillianExtension;
import org.jboss.shrinkwrap.api.ShrinkWrap;
import org.jboss.shrinkwrap.api.importer.ExplodedImporter;
import org.jboss.shrinkwrap.api.spec.WebArchive;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** Runs inside the server, in an application with enterprise beans, a persistence unit and a REST API of its own. */
@ExtendWith(ArquillianExtension.class)
public class JobsIT {
    private static final int ITEMS = 30;
    private static final int BAD = 17;

    /** Looped over, since Arquillian would repeat all cases of a parameterized test for each one. */
    private static final List<String> WAYS = List.of("inject", "resource", "context", "ejb");

    @Inject
    JobLauncher launcher;

    @Inject
    JobExplorer explorer;

    @Inject
    JobOperator operator;

    @Inject
    UserTransaction transaction;

    @Inject
    Desk desk;

    @Inject
    DataSource ledger;

    @Resource
    ManagedExecutorService executor;

    private final Sql sql = new Sql(() -> ledger.getConnection());

    @Deployment
    public static WebArchive ledger() {
        WebArchive war = Wars.bare(
                        "ledger",
                        Map.of("jdbc/nightshift", "jdbc/ledger", "jdbc/nightshift-orders", "jdbc/orderDB"),
                        Assertions.class,
                        Awaitility.class,
                        Matcher.class)
                .addPackage(Desk.class.getPackage())
                .addClasses(Sql.class, Http.class);
        return war.merge(
                ShrinkWrap.create(ExplodedImporter.class)
                        .importDirectory("src/test/ledger")
                        .as(WebArchive.class),
                "WEB-INF/classes");
    }

    @Test
    void bothOperatorsRunJobsOnTheManagedExecutor() throws Exception {
        for (JobOperator either : List.of(BatchRuntime.getJobOperator(), operator)) {
            long id = either.start("surroundings", new Properties());

            assertThat(ended(id).exitStatus()).matches("managed=true executor=true module=ledger.*");
            assertThat(either.getStepExecutions(id)).hasSize(1);
            assertThat(either.getJobExecution(id).getEndTime()).isNotNull();
            assertThat(sql.column("select status from nightshift.batch_job_execution where id = " + id))
                    .containsExactly("COMPLETED");
        }
    }

    @Test
    void aRestartGoesOnFromTheCheckpointThatCommittedWithTheData() throws Exception {
        for (String by : WAYS) {
            failAndRestart(by);
        }
    }

    private void failAndRestart(String by) throws Exception {
        String run = "restart-" + by;
        ExecutionSummary failed = run(load(run, by).with("throw", BAD));
        assertThat(failed.status()).isEqualTo(FAILED);
        assertThat(failed.failures().get(0).message()).contains("Number 17 is bad");
        assertThat(stored(run)).as(run).isEqualTo(numbers(10, 0));

        var corrected = new Properties();
        corrected.put("throw", "0");
        ExecutionSummary resumed = ended(BatchRuntime.getJobOperator().restart(failed.executionId(), corrected));

        assertThat(resumed.status()).isEqualTo(COMPLETED);
        assertThat(stored(run)).as(run).isEqualTo(numbers(ITEMS, 0));
        assertThat(sql.number(
                        "select count(distinct tx) from entry join checkpoint using (tx) where run = '" + run + "'"))
                .as("chunks whose checkpoints share their database transaction")
                .isEqualTo(3);
        assertThat(launcher.run(load(run, by))).isInstanceOf(LaunchResult.AlreadyComplete.class);
    }

    @Test
    void aSkipCostsOneItemHoweverTheWriterReachesTheDatabase() throws Exception {
        for (String by : WAYS) {
            skipOne(by, "throw");
            skipOne(by, "refuse");
        }
    }

    private void skipOne(String by, String fault) throws Exception {
        String run = "skip-" + by + "-" + fault;

        ExecutionSummary execution = complete(load(run, by).with(fault, BAD).with("skips", 1));

        assertThat(stored(run)).as(run).isEqualTo(numbers(ITEMS, BAD));
        assertThat(execution.step("load").counts().written()).isEqualTo(ITEMS - 1);
        assertThat(explorer.rejects(execution.executionId(), 0, 10))
                .extracting(Reject::content)
                .containsExactly("17");
    }

    @Test
    void aStandardSkipUndoesItsWholeChunk() throws Exception {
        for (String by : WAYS) {
            skipChunk(by);
        }
    }

    private void skipChunk(String by) throws Exception {
        String run = "standard-" + by;

        complete(load(run, by).with("throw", BAD).with("skips", 1).with("isolate", false));

        assertThat(stored(run)).as(run).hasSize(20).noneMatch(n -> n > 10 && n <= 20);
    }

    @Test
    void importCsvCopiesThroughThePoolAndNamesARefusedRowsColumn(@TempDir Path folder) throws Exception {
        Path input = Files.write(
                folder.resolve("members.csv"),
                Stream.concat(
                                Stream.of("id,name"),
                                IntStream.rangeClosed(1, 3000).mapToObj(id -> (id == 1500 ? 1 : id) + ",Member " + id))
                        .toList());

        ExecutionSummary execution = complete(JobRequest.of("import-csv")
                .with("input", input)
                .with("table", "member")
                .with("skip-limit", 1));

        assertThat(sql.number("select count(*) from member")).isEqualTo(2999);
        assertThat(sql.number("select count(*) from member where statement ilike 'copy %'"))
                .isGreaterThanOrEqualTo(2000);
        assertThat(explorer.rejects(execution.executionId(), 0, 10).get(0).cause())
                .contains("column 'id'");
    }

    @Test
    void partitionsKeepTheirCursorsOpenAcrossCommits() throws Exception {
        ExecutionSummary execution = complete(JobRequest.of("copy-ranges"));

        assertThat(execution.step("copy").partitions())
                .hasSize(4)
                .allMatch(part -> part.counts().commits() > 2);
        assertThat(sql.column("select count(*) || ' ' || count(distinct n) from copied"))
                .containsExactly("10000 10000");
    }

    @Test
    void theReadyJpaReaderUsesTheApplicationsUnitAndAWriterAnExtraDataSource() throws Exception {
        complete(load("archived", "context"));

        complete(JobRequest.of("archive"));

        assertThat(desk.archivedSum()).isEqualTo(ITEMS * (ITEMS + 1) / 2);
    }

    @Test
    void everyJobLaunchedFromATransactionThatCommitsLaterRuns() throws Exception {
        var launches = new ArrayList<Launch>();
        for (int wave = 0; wave < 20; wave++) {
            List<Callable<Launch>> callers = IntStream.range(5 * wave, 5 * wave + 5)
                    .<Callable<Launch>>mapToObj(i -> () ->
                            desk.storeAndLaunch("caller-" + i, load("called-" + i, "inject"), Duration.ofMillis(200)))
                    .toList();
            for (Future<Launch> launch : executor.invokeAll(callers)) {
                launches.add(launch.get());
            }
        }

        assertThat(launches)
                .hasSize(100)
                .allSatisfy(launch -> assertThat(
                                ended(launch.executionId().orElseThrow()).status())
                        .isEqualTo(COMPLETED));
        assertThat(sql.number("select count(*) from entry where run like 'caller-%'"))
                .isEqualTo(100);
        assertThat(sql.number("select count(*) from entry where run like 'called-%'"))
                .isEqualTo(100 * ITEMS);
    }

    @Test
    void aJobRunsThoughItsCallerRollsBack() throws Exception {
        transaction.begin();
        Launch launch;
        long fromDoomed;
        try {
            launch = desk.storeAndLaunch("undone", load("kept", "inject"), Duration.ZERO);
            transaction.setRollbackOnly();
            fromDoomed = operator.start("surroundings", new Properties());
            assertThat(transaction.getStatus()).isEqualTo(Status.STATUS_MARKED_ROLLBACK);
        } finally {
            transaction.rollback();
        }

        assertThat(ended(launch.executionId().orElseThrow()).status()).isEqualTo(COMPLETED);
        assertThat(ended(fromDoomed).status()).isEqualTo(COMPLETED);
        assertThat(stored("kept")).hasSize(ITEMS);
        assertThat(stored("undone")).isEmpty();
    }

    @Test
    void anObserverLaunchesOnlyAfterACommit() throws Exception {
        transaction.begin();
        desk.launchOnCommit(load("never", "inject"));
        transaction.rollback();
        desk.launchOnCommit(load("committed", "inject"));

        patiently().until(() -> stored("committed").size() == ITEMS);
        assertThat(sql.number("select count(*) from nightshift.batch_job_parameter where value = 'never'"))
                .isZero();
    }

    @Test
    void aStartUpBeanCanLaunchWithWhicheverOperatorComesFirst() throws Exception {
        for (String run : List.of("opening-stock", "opening-found")) {
            patiently().until(() -> stored(run).size() == ITEMS);
        }
    }

    @Test
    void aChunksTransactionBearsItsOwnersNameAndThePoolDoesNot() throws Exception {
        long id = complete(load("labelled", "inject")).executionId();

        assertThat(sql.column("select distinct client from checkpoint join entry using (tx) where run = 'labelled'"))
                .isEqualTo(sql.column("select owner_token from nightshift.batch_job_execution where id = " + id));
        assertThat(
                        sql.number(
                                "select count(*) from pg_stat_activity where state = 'idle' and application_name like 'nightshift-%'"))
                .isZero();
    }

    @Test
    void aScheduleFiresByItself() {
        patiently()
                .until(() ->
                        sql.number("select count(*) from nightshift.batch_firing join nightshift.batch_job_execution"
                                        + " using (instance_id) where schedule = 'tick' and status = 'COMPLETED'")
                                >= 2);
    }

    @Test
    void historyIsSearchedByTime() throws Exception {
        Instant before = Instant.now().minusSeconds(1);
        ExecutionSummary execution = complete(load("timed", "inject"));
        ExecutionQuery loads = ExecutionQuery.latest(1).ofJob("load");

        assertThat(explorer.executions(loads.where(new ExecutionQuery.Since(before))))
                .singleElement()
                .satisfies(found -> assertThat(found.startedAt()).isBetween(before, Instant.now()));
        assertThat(explorer.executions(loads.where(new ExecutionQuery.Until(before))))
                .noneMatch(found -> found.executionId() == execution.executionId());
    }

    @Test
    void theApplicationsOwnRestApiKeepsItsJsonAndGetsNoneOfTheConsolesRoutes() throws Exception {
        assertThat(Http.get("/ledger/rest/greeting")).isEqualTo(new Http(200, "{\"said\":\"Good evening\"}"));
        for (String route : List.of("", "health", "metrics", "jobs", "api/jobs", "api/executions")) {
            assertThat(Http.get("/ledger/rest/" + route).status()).as(route).isEqualTo(404);
        }
        assertThat(Http.get("/ledger/nightshift/health").status()).isEqualTo(200);
    }

    private static JobRequest load(String run, String by) {
        return JobRequest.of("load").with("run", run).with("by", by);
    }

    private ExecutionSummary run(JobRequest request) throws Exception {
        LaunchResult result = launcher.start(request).result().get(3, TimeUnit.MINUTES);
        assertThat(result).isInstanceOf(LaunchResult.Finished.class);
        return ((LaunchResult.Finished) result).execution();
    }

    private ExecutionSummary complete(JobRequest request) throws Exception {
        ExecutionSummary execution = run(request);
        assertThat(execution.status()).as("%s", execution.failures()).isEqualTo(COMPLETED);
        return execution;
    }

    private ExecutionSummary ended(long id) {
        return patiently().until(() -> explorer.execution(id).orElseThrow(), execution -> execution.endedAt() != null);
    }

    private static ConditionFactory patiently() {
        return await().pollInSameThread()
                .dontCatchUncaughtExceptions()
                .pollDelay(Duration.ZERO)
                .atMost(Duration.ofMinutes(2));
    }

    private List<Integer> stored(String run) throws Exception {
        return sql.column("select n from entry where run = '" + run + "' order by n").stream()
                .map(Integer::valueOf)
                .toList();
    }

    private static List<Integer> numbers(int last, int except) {
        return IntStream.rangeClosed(1, last).filter(n -> n != except).boxed().toList();
    }
}
