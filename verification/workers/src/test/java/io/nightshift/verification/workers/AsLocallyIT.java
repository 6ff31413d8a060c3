package io.nightshift.verification.workers;

import static io.nightshift.verification.workers.Child.soon;
import static io.nightshift.verification.workers.Site.PARTITIONS;
import static io.nightshift.verification.workers.Site.WHOLE_JOB;
import static io.nightshift.verification.workers.Site.end;
import static io.nightshift.verification.workers.Site.spread;
import static jakarta.batch.runtime.BatchStatus.COMPLETED;
import static jakarta.batch.runtime.BatchStatus.FAILED;
import static jakarta.batch.runtime.BatchStatus.STOPPED;
import static org.assertj.core.api.Assertions.assertThat;

import io.nightshift.explore.ExecutionSummary;
import io.nightshift.explore.Failure;
import io.nightshift.explore.StepSummary;
import io.nightshift.launch.JobRequest;
import io.nightshift.launch.Launch;
import io.nightshift.launch.LaunchResult;
import io.nightshift.operations.Worker;
import io.nightshift.se.Nightshift;
import io.nightshift.testkit.Database;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** With two worker processes that stay well, a job does what it does in one process. */
class AsLocallyIT {
    private static final long OWN_PID = ProcessHandle.current().pid();

    @TempDir
    static Path directory;

    private static TestBroker broker;
    private static Site site;
    private static List<Long> workers;

    @BeforeAll
    static void start() throws IOException {
        String url = Database.POSTGRESQL.newUrl();
        broker = new TestBroker(directory);
        site = new Site(url, broker, directory);
        workers = site.workers(2, 2, "broker.user=worker", "broker.password=" + BrokerMain.PASSWORD).stream()
                .map(Child::pid)
                .toList();
    }

    @AfterAll
    static void stop() {
        try (var first = broker;
                var second = site) {}
    }

    @Test
    void partitionsGiveTheSameCountsAndTheSameWordToTheReducer() throws Exception {
        ExecutionSummary local;
        try (Nightshift manager = site.manager(PARTITIONS, "false")) {
            local = end(manager.launcher().start(spread("local").with("streams", 8)));
        }
        try (Nightshift manager = site.manager(PARTITIONS, "true")) {
            ExecutionSummary remote =
                    end(manager.launcher().start(spread("remote").with("streams", 8)));

            site.assertExact("remote", 8, 100);
            assertThat(site.writers("local")).containsExactly(OWN_PID);
            assertThat(site.writers("remote")).isSubsetOf(workers);
            assertThat(remote.step("load").counts())
                    .isEqualTo(local.step("load").counts());
            assertThat(remote.step("load").exitStatus())
                    .isEqualTo(local.step("load").exitStatus())
                    .isEqualTo(Site.heard(8, 100));
            assertThat(remote.step("last").exitStatus()).isEqualTo("8 streams in " + OWN_PID);
            assertThat(manager.explorer()
                            .execution(remote.executionId())
                            .orElseThrow()
                            .step("load")
                            .counts())
                    .isEqualTo(remote.step("load").counts());
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"false", "true"})
    void aWholeJobRunsOnAWorkerWhichMaySendItsPartitionsOn(String partitionsToo) throws Exception {
        String name = "whole-" + partitionsToo;
        try (Nightshift manager = site.manager(WHOLE_JOB, "true", PARTITIONS, partitionsToo)) {
            ExecutionSummary run = end(manager.launcher().start(spread(name)));

            site.assertExact(name, 4, 100);
            assertThat(run.exitStatus()).isEqualTo("COMPLETED");
            assertThat(run.steps()).extracting(StepSummary::name).containsExactly("first", "load", "last");
            assertThat(run.step("load").exitStatus()).isEqualTo(Site.heard(4, 100));
            assertThat(run.step("last").exitStatus())
                    .isIn(workers.stream().map(pid -> "4 streams in " + pid).toList());
            assertThat(site.number("select count(*) from nightshift.batch_assignment where execution_id = "
                            + run.executionId()))
                    .isEqualTo(Boolean.parseBoolean(partitionsToo) ? 5 : 1);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {PARTITIONS, WHOLE_JOB})
    void countsAreLiveAndAStopIsResumed(String setting) throws Exception {
        Path slow = Files.createFile(directory.resolve(setting));
        JobRequest request =
                spread(setting).with("streams", 6).with("items", 2000).with("slow", slow);
        try (Nightshift manager = site.manager(setting, "true")) {
            Launch launch = manager.launcher().start(request);
            long id = launch.executionId().orElseThrow();
            soon().until(() -> written(launch.progress()) > 0);
            long seen = written(launch.progress());
            soon().until(() -> written(launch.progress()) > seen);
            assertThat(written(manager.explorer().execution(id).orElseThrow().steps()))
                    .isGreaterThan(seen);

            manager.operations().stop(id);
            ExecutionSummary stopped = end(launch);

            assertThat(stopped.status()).isEqualTo(STOPPED);
            assertThat(stopped.step("load").exitStatus()).startsWith("ROLLBACK").endsWith("{STOPPED/STOPPED=6}");
            assertThat(written(stopped.steps())).isEqualTo(site.rows(setting));
            Files.delete(slow);
            assertThat(end(manager.launcher().start(request.with("chunk", 500))).status())
                    .isEqualTo(COMPLETED);
            site.assertExact(setting, 6, 2000);
        }
    }

    @Test
    void theSkipLimitHoldsOverAllWorkersAndRestarts() throws Exception {
        JobRequest request = spread("skips").with("bad", 10).with("wait", 2);
        try (Nightshift manager = site.manager(PARTITIONS, "true")) {
            for (int limit : new int[] {17, 39}) {
                ExecutionSummary failed = end(manager.launcher().start(request.with("skip-limit", limit)));

                assertThat(failed.status()).isEqualTo(FAILED);
                assertThat(manager.explorer().rejectCount(failed.executionId())).isEqualTo(limit);
                assertThat(failed.failures()).isNotEmpty().allSatisfy(failure -> {
                    assertThat(failure.partition()).isNotNull();
                    assertThat(failure.message()).contains("is a bad number", "skip limit (" + limit + ")");
                });
            }
            ExecutionSummary last = end(manager.launcher().start(request.with("skip-limit", 40)));

            assertThat(last.status()).isEqualTo(COMPLETED);
            assertThat(last.step("load").partitions()).hasSize(1);
            assertThat(manager.explorer().rejectCount(last.executionId())).isEqualTo(40);
            assertThat(site.rows("skips")).isEqualTo(360);
        }
    }

    @Test
    void theRetryLimitHoldsOverAllWorkers() throws Exception {
        try (Nightshift manager = site.manager(PARTITIONS, "true")) {
            ExecutionSummary enough = end(
                    manager.launcher().start(spread("enough").with("flaky", 25).with("retry-limit", 16)));
            ExecutionSummary tooFew = end(
                    manager.launcher().start(spread("too few").with("flaky", 25).with("retry-limit", 15)));

            assertThat(enough.step("load").exitStatus()).isEqualTo(Site.heard(4, 100));
            site.assertExact("enough", 4, 100);
            assertThat(tooFew.status()).isEqualTo(FAILED);
            assertThat(tooFew.step("load").counts().retries()).isEqualTo(15);
        }
    }

    @Test
    void aLostConnectionFailsItsPartitionAndCountsAsACrash() throws Exception {
        JobRequest request = spread("cut").with("strike", "disconnect").with("once", directory.resolve("cut"));
        try (Nightshift manager = site.manager(PARTITIONS, "true")) {
            ExecutionSummary failed = end(manager.launcher().start(request));

            assertThat(failed.failures().get(0).message()).contains("The connection to the database was lost");
            assertThat(site.query("select interruption from nightshift.batch_job_execution where id = "
                            + failed.executionId()))
                    .containsExactly("CRASH");
            assertThat(end(manager.launcher().start(request)).status()).isEqualTo(COMPLETED);
            site.assertExact("cut", 4, 100);
        }
    }

    @Test
    void aWorkerWithOtherJobXmlDeclines() throws Exception {
        Path jobs = Files.createDirectories(directory.resolve("newer/META-INF/batch-jobs"));
        Files.writeString(
                jobs.resolve("plain.xml"),
                Files.readString(Site.APPLICATION.resolve("META-INF/batch-jobs/plain.xml"))
                        .replace("<processor ref=\"pace\"/>", ""));

        Child manager = site.launcher(
                List.of("job.plain.workers=true", "lease=5s"),
                "run",
                "plain",
                "name=newer",
                "streams=1",
                "items=1",
                "chunk=1",
                "--app",
                directory.resolve("newer").toString());

        assertThat(manager.exits(1))
                .contains("No worker of the pool 'default' can run it", "another version of job 'plain'");
        assertThat(site.rows("newer")).isZero();
    }

    @Test
    void aJavaJobsLambdasRunOnWorkers() throws Exception {
        try (Nightshift manager = site.manager("job.whereabouts.step.tell.workers", "true")) {
            ExecutionSummary run = end(manager.launcher().start(JobRequest.of("whereabouts")));

            assertThat(run.step("tell").partitions())
                    .hasSize(3)
                    .allMatch(partition -> workers.contains(Long.valueOf(partition.exitStatus())));
        }
    }

    @Test
    void aBatchletsExitStatusAndDataReachTheAnalyzerAndATimeLimitReachesTheBatchlet() throws Exception {
        Path slow = Files.createFile(directory.resolve("asleep"));
        try (Nightshift manager = site.manager("job.rest.step.sleep.workers", "true")) {
            ExecutionSummary rested = end(manager.launcher().start(JobRequest.of("rest")));
            ExecutionSummary late = end(manager.launcher()
                    .start(JobRequest.of("rest").with("slow", slow).with("limit", "1s")));

            assertThat(rested.step("sleep").exitStatus()).isEqualTo("COMMIT sum 21 {COMPLETED/RESTED=3}");
            assertThat(late.status()).isEqualTo(FAILED);
            assertThat(late.failures())
                    .extracting(Failure::message)
                    .anyMatch(text -> text.contains("time limit of 1 s"));
            site.assertNothingIsOpen();
        }
    }

    @Test
    void theReadyImportRunsOnWorkers() throws Exception {
        Path input = Files.write(
                directory.resolve("members.csv"),
                Stream.concat(
                                Stream.of("id,name"),
                                IntStream.rangeClosed(1, 50_000).mapToObj(i -> i + ",Member " + i))
                        .toList());
        site.query("create table member (id integer, name text)");
        try (Nightshift manager = site.manager("job.import-csv.step.load.workers", "true")) {
            ExecutionSummary run = end(manager.launcher()
                    .start(JobRequest.of("import-csv")
                            .with("input", input)
                            .with("table", "member")
                            .with("partitions", 4)));

            assertThat(run.failures()).isEmpty();
            assertThat(site.query("select count(*), count(distinct id) from member"))
                    .containsExactly("50000|50000");
            assertThat(site.number("select count(worker) from nightshift.batch_assignment where execution_id = "
                            + run.executionId()))
                    .isEqualTo(4);
        }
    }

    @Test
    void anotherRepositoryOnTheSameBrokerKeepsToItsOwnWorkers() throws Exception {
        try (var other = new Site(Database.POSTGRESQL.newUrl(), broker, directory);
                Nightshift manager = other.manager(PARTITIONS, "true")) {
            Launch launch = manager.launcher().start(spread("other"));

            // Were the queue shared, the first repository's workers would have taken these.
            assertThat(broker.drain(MessagesIT.partitionQueue(other), 4)).hasSize(4);
            manager.startWorker(new Worker.Options(Worker.DEFAULT_POOL, 2, 0));

            assertThat(end(launch).status()).isEqualTo(COMPLETED);
            other.assertExact("other", 4, 100);
            assertThat(site.rows("other")).isZero();
        }
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "job.spread.step.lode.workers|true|Did you mean 'load'?",
                "job.spread.step.last.workers|true|The step has no partitions",
                "job.spread.workers|Big Pool|expected true, false, or a pool's name",
                "broker|''|Workers need a broker",
                "broker|broker-host:61616?password=hunter22|expected a URL such as tcp://HOST:61616"
            })
    void aWrongSettingRefusesTheLaunch(String key, String value, String message) throws Exception {
        try (Nightshift manager = site.manager(PARTITIONS, "true", key, value)) {
            assertThat(manager.launcher().start(spread("refused")).result().get())
                    .isInstanceOfSatisfying(
                            LaunchResult.Refused.class,
                            refused -> assertThat(refused.message())
                                    .contains(message)
                                    .doesNotContain("hunter22"));
        }
    }

    private static long written(List<StepSummary> steps) {
        return steps.stream().mapToLong(step -> step.counts().written()).sum();
    }
}
