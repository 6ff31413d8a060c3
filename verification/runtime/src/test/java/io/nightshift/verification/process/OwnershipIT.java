package io.nightshift.verification.process;

import static org.assertj.core.api.Assertions.assertThat;

import io.nightshift.explore.ExecutionQuery;
import io.nightshift.se.Nightshift;
import io.nightshift.testkit.Database;
import io.nightshift.verification.app.ManyLaunches;
import io.nightshift.verification.app.OperatorMain;
import io.nightshift.verification.app.Target;
import jakarta.batch.runtime.BatchStatus;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Crashes, rivals and stops between real processes. */
@ParameterizedClass
@EnumSource(Database.class)
class OwnershipIT {
    @org.junit.jupiter.params.Parameter
    Database database;

    @TempDir
    Path directory;

    private Site site;
    private Path gate;

    @BeforeEach
    void open() {
        site = new Site(database.newUrl(), directory);
        gate = directory.resolve("gate");
    }

    @AfterEach
    void close() {
        site.close();
    }

    private void awaitGate(Child... running) {
        Site.soon()
                .until(() -> Files.deleteIfExists(Path.of(gate + ".reached"))
                        || Stream.of(running).noneMatch(Child::isAlive));
    }

    @ParameterizedTest
    @ValueSource(strings = {"chunk", "second-source"})
    void aKillJustBeforeOrAfterACommitLosesAndDoublesNothing(String job) {
        String target = job.equals("chunk") ? site.url : database.newUrl();
        if (!job.equals("chunk")) {
            Site.createTarget(target);
            site.set("DATASOURCE_SECOND", target);
        }

        site.start("run", job, "items=100", "halt=before:35").exits(Target.HALTED);
        assertThat(site.written()).isEqualTo(30);
        assertThat(Site.query(target, "select count(*) from target"))
                .containsExactly(job.equals("chunk") ? "30" : "40");
        site.start("run", job, "items=100", "halt=after:65").exits(Target.HALTED);
        assertThat(site.written()).isEqualTo(70);
        site.start("run", job, "items=100").exits(0);

        Site.assertExact(target, 1, 100);
        assertThat(site.written()).isEqualTo(100);
    }

    @Test
    void aRunKilledInStartedOrStoppingIsFailedByTheNextProcessAndKeepsItsRanges() throws IOException {
        site.query("create table source (stream integer, id bigint primary key)");
        site.query("insert into source values "
                + IntStream.rangeClosed(1, 200)
                        .mapToObj(id -> "(0, " + id + ")")
                        .collect(Collectors.joining(",")));
        String[] command = {"run", "copy-ranges", "gate=" + gate, "at=75,175"};
        Child first = site.start(command);
        Site.soon()
                .until(() -> site.written() == 140
                        && site.number("select count(*) from batch_step_execution where status = 'COMPLETED'") == 2);
        first.kill();

        assertThat(site.start("show", "1").exits(0, 1)).contains("FAILED", "ended without recording a result");
        assertThat(site.query("select status from batch_step_execution order by partition_number"))
                .containsExactly("FAILED", "COMPLETED", "FAILED", "COMPLETED", "FAILED");

        site.query("insert into source values "
                + IntStream.rangeClosed(201, 400)
                        .mapToObj(id -> "(0, " + id + ")")
                        .collect(Collectors.joining(",")));
        Files.delete(Path.of(gate + ".reached"));
        Child second = site.start(command);
        awaitGate(second);
        Site.soon().until(() -> site.number("select count(*) from batch_step_execution where execution_id = 2") == 3);
        site.start("stop", "2");
        Site.soon()
                .until(() -> site.query("select status from batch_job_execution where id = 2")
                        .contains("STOPPING"));
        second.kill();

        Files.createFile(gate);
        site.start("restart", "2").exits(0);
        Site.assertExact(site.url, 1, 200);
        assertThat(site.query("select partition_number from batch_step_execution where execution_id = 3 order by 1"))
                .containsExactly("-1", "1", "3");
        site.assertNothingIsLive();
    }

    @Test
    void aLiveRunIsUntouchedHoweverLongItsOneTransactionOutlastsTheLease() throws IOException {
        site.set("LEASE", "2s");
        Child owner = site.start("run", "gated", "gate=" + gate, "row=1");
        awaitGate(owner);
        long began = System.nanoTime();

        do {
            assertThat(site.start("run", "gated", "gate=" + gate).exits(4)).contains("already running");
            assertThat(site.start("executions").exits(0)).contains("STARTED");
        } while (System.nanoTime() - began < TimeUnit.SECONDS.toNanos(5));

        Files.createFile(gate);
        owner.exits(0);
        assertThat(site.query("select status from batch_job_execution")).containsExactly("COMPLETED");
    }

    @Test
    void aFrozenOwnerIsReplacedOnPostgresAndAwaitedOnSqlite() throws IOException {
        site.query("create unique index held on target (id)");
        site.set("LEASE", "1s");
        Child frozen = site.start("run", "gated", "gate=" + gate, "row=1");
        awaitGate(frozen);
        frozen.signal("STOP");
        Files.createFile(gate);

        if (site.isSqlite()) {
            site.start("run", "gated", "gate=" + gate, "row=1").exits(4);
            frozen.signal("CONT");
            frozen.exits(0);
        } else {
            // The successor needs the key that the frozen transaction has locked.
            Site.soon()
                    .until(() ->
                            site.start("run", "gated", "gate=" + gate, "row=1").exitCode() == 0);
            frozen.signal("CONT");
            assertThat(frozen.exits(1)).contains("gave no sign of life for its lease of 1 s");
        }
        Site.assertExact(site.url, 1, 1);
    }

    @Test
    void ofEightSimultaneousLaunchesOneWinsOnANewDatabaseAndAgainOnRestart() throws IOException {
        Child winner = race("run", "gated", "gate=" + gate);
        winner.kill();
        winner = race("restart", "1");

        Files.createFile(gate);
        winner.exits(0);
        assertThat(site.query("select instance_id, status from batch_job_execution order by id"))
                .containsExactly("1|FAILED", "1|COMPLETED");
    }

    private Child race(String... command) {
        List<Child> rivals =
                IntStream.range(0, 8).mapToObj(i -> site.start(command)).toList();
        Site.soon().until(() -> rivals.stream().filter(Child::isAlive).count() <= 1);
        awaitGate(rivals.toArray(Child[]::new));
        Map<Boolean, List<Child>> alive = rivals.stream().collect(Collectors.partitioningBy(Child::isAlive));
        alive.get(false).forEach(loser -> assertThat(loser.exits(4)).contains("already running"));
        assertThat(alive.get(true)).hasSize(1);
        return alive.get(true).get(0);
    }

    @Test
    void anExclusiveJobRefusesOtherParametersAndOperatorsToo() throws IOException {
        Child owner = site.start("run", "exclusive", "name=a", "gate=" + gate);
        awaitGate(owner);

        assertThat(site.start("run", "exclusive", "name=b", "gate=" + gate).exits(4))
                .contains("is exclusive");
        assertThat(site.startMain(OperatorMain.class, "exclusive", "name=c", "gate=" + gate)
                        .exits(1))
                .contains("JobStartException", "is exclusive");
        assertThat(site.start("abandon", "1").exits(2, 4)).contains("running");

        Files.createFile(gate);
        owner.exits(0);
        site.start("run", "exclusive", "name=b", "gate=" + gate).exits(0);
    }

    @Test
    void aPlainMainNeedsNoSetUpResumesAKilledRunAndStopsOnSigterm() {
        Child killed = site.startMain(OperatorMain.class, "chunk", "name=a");
        site.awaitProgress(killed);
        killed.kill();
        Child terminated = site.startMain(OperatorMain.class, "chunk", "name=a");
        site.awaitProgress(terminated);
        terminated.signal("TERM");
        terminated.exitCode();
        long items = site.written() + 25;

        assertThat(site.startMain(OperatorMain.class, "chunk", "name=a", "items=" + items)
                        .exits(0))
                .isEmpty();

        assertThat(site.query("select status from batch_job_execution order by id"))
                .containsExactly("FAILED", "STOPPED", "COMPLETED");
        Site.assertExact(site.url, 1, items);
    }

    @Test
    void aStopAtAnyMomentEndsStoppedBeforeThePoolCloses() {
        var random = new Random(12);
        long began = System.nanoTime();
        Child measured = site.start("run", "partitioned");
        site.awaitProgress(measured);
        long startUp = System.nanoTime() - began;
        measured.signal("TERM");
        measured.exits(5);

        for (int moment = 0; moment < (Site.CAMPAIGN ? 50 : 25); moment++) {
            Child child = site.start("run", "partitioned");
            if (moment % 6 == 5) {
                site.awaitProgress(child);
                site.start(
                                "stop",
                                site.query("select max(id) from batch_job_execution")
                                        .get(0))
                        .exits(0);
                child.exits(5);
            } else {
                long executions = site.number("select count(*) from batch_job_execution");
                LockSupport.parkNanos((long) (random.nextDouble() * startUp));
                child.signal("TERM");
                // A signal before the JVM can handle any ends it at once, with nothing recorded.
                if (child.exitCode() != 5) {
                    child.exits(143);
                    assertThat(site.number("select count(*) from batch_job_execution"))
                            .isEqualTo(executions);
                }
            }
            site.assertNothingIsLive();
        }

        assertThat(site.number("select count(*) from batch_job_execution where status = 'FAILED'"))
                .isZero();
        long items = site.written() + 10;
        site.start("run", "partitioned", "items=" + items).exits(0);
        Site.assertExact(site.url, 3, items);
    }

    @Test
    void twoProcessesLaunchFiftyPartitionedJobsWhileAThirdPolls() {
        List<Child> launchers =
                List.of(site.startMain(ManyLaunches.class, "a", "25"), site.startMain(ManyLaunches.class, "b", "25"));

        try (Nightshift third =
                Nightshift.builder().ignoreAmbientSettings().database(site.url).start()) {
            Site.soon().until(() -> {
                assertThat(third.explorer().executions(ExecutionQuery.latest(50)))
                        .noneMatch(execution -> execution.status() == BatchStatus.FAILED);
                return launchers.stream().noneMatch(Child::isAlive);
            });
        }

        launchers.forEach(launcher -> assertThat(launcher.exits(0)).isEmpty());
        assertThat(site.query("select status, count(*) from batch_job_execution group by status"))
                .containsExactly("COMPLETED|50");
        assertThat(site.number("select count(*) from target")).isEqualTo(50 * 3 * 20);
    }

    @Test
    void aSchemaNewerThanTheProgramIsRefused() {
        site.start("run", "hello").exits(0);
        site.query("update batch_schema_history set version = '99' where version = '1'");

        assertThat(site.start("run", "hello", "--next").exits(1, 2)).contains("schema version 99", "newer Nightshift");
        assertThat(site.number("select count(*) from batch_job_execution")).isEqualTo(1);
    }
}
