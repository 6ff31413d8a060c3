package io.nightshift.verification.workers;

import static io.nightshift.verification.workers.Child.soon;
import static io.nightshift.verification.workers.Site.PARTITIONS;
import static io.nightshift.verification.workers.Site.WHOLE_JOB;
import static io.nightshift.verification.workers.Site.end;
import static io.nightshift.verification.workers.Site.spread;
import static jakarta.batch.runtime.BatchStatus.COMPLETED;
import static jakarta.batch.runtime.BatchStatus.FAILED;
import static org.assertj.core.api.Assertions.assertThat;

import io.nightshift.explore.ExecutionSummary;
import io.nightshift.explore.StepSummary;
import io.nightshift.launch.JobRequest;
import io.nightshift.launch.Launch;
import io.nightshift.operations.Worker;
import io.nightshift.se.Nightshift;
import io.nightshift.testkit.Database;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Workers, managers and the broker are killed, frozen and told to leave in mid-work. */
class FaultsIT extends OnItsOwnSite {
    private static final Worker.Options STAND_IN = new Worker.Options(Worker.DEFAULT_POOL, 2, 1);

    @Test
    void killingAWorkerThenTheManagerThenTheBrokerStillGivesTheExactResult() throws Exception {
        Path slow = Files.createFile(directory.resolve("slow"));
        List<String> remote = List.of(PARTITIONS + "=true");
        String[] command = {"run", "spread", "name=all", "streams=16", "items=2500", "chunk=25", "slow=" + slow};
        List<Child> workers = site.workers(3, 2);
        Child manager = site.launcher(remote, command);
        workers.forEach(site::awaitCommitBy);

        workers.get(0).close();
        manager.says("Its worker, process " + workers.get(0).pid());
        site.awaitCommitBy(workers.get(1));

        manager.close();
        // Nobody has run anything yet: the workers themselves find the manager gone.
        soon().untilAsserted(site::assertNothingIsOpen);
        Child rerun = site.launcher(remote, command);
        site.awaitCommitBy(workers.get(2));

        broker.close();
        site.awaitCommitBy(workers.get(1));
        Files.delete(slow);
        workers.get(1).says("does not answer");
        assertThat(site.rows("all")).isLessThan(16 * 2500);
        broker.start();

        assertThat(rerun.exits(0)).contains("COMPLETED");
        site.assertExact("all", 16, 2500);
        assertThat(site.query("select status from nightshift.batch_job_execution order by id"))
                .containsExactly("FAILED", "COMPLETED");
        assertThat(site.number(
                        "select sum(write_count) from nightshift.batch_step_execution where partition_number = -1"))
                .isEqualTo(16 * 2500);
    }

    @Test
    void aWorkerFrozenWithItsCheckpointLockedIsShutOutAndWorksOnWhenItWakes() throws Exception {
        Child sleeper = site.workers(1, 1, "lease=4s").get(0);
        Path frozen = directory.resolve("frozen");
        try (Nightshift manager = site.manager(PARTITIONS, "true")) {
            Launch launch = manager.launcher()
                    .start(spread("frozen")
                            .with("streams", 1)
                            .with("strike", "freeze")
                            .with("once", frozen));
            soon().until(() -> Files.exists(frozen));
            try (Worker standIn = manager.startWorker(STAND_IN)) {
                assertUnbroken(end(launch), 1, 100);
            }

            sleeper.signal("CONT");
            sleeper.says("was taken away from this worker");
            assertUnbroken(end(manager.launcher().start(spread("awake"))), 4, 100);

            site.assertExact("frozen", 1, 100);
            assertThat(site.writers("awake")).containsExactly(sleeper.pid());
        }
    }

    @Test
    void aFrozenWorkerDoesNotHoldUpTheRerunOfADeadManager() throws Exception {
        site.workers(1, 1, "lease=6s");
        Path frozen = directory.resolve("frozen");
        try (Nightshift next = site.manager()) {
            Child manager = site.launcher(
                    List.of(PARTITIONS + "=true"), "run", "spread", "name=both", "strike=freeze", "once=" + frozen);
            soon().until(() -> Files.exists(frozen));
            manager.close();

            assertThat(end(next.launcher().start(spread("both"))).status()).isEqualTo(COMPLETED);
            site.assertExact("both", 4, 100);
        }
    }

    @Test
    void sigtermHandsPartitionsAndJobsBackToAWorkerThatJoinsLater() throws Exception {
        Path slow = Files.createFile(directory.resolve("slow"));
        Child leaver = site.worker(2);
        try (Nightshift manager = site.manager(PARTITIONS, "true", "job.plain.workers", "true")) {
            Launch partitions =
                    manager.launcher().start(spread("parts").with("items", 2000).with("slow", slow));
            Launch job = manager.launcher()
                    .start(JobRequest.of("plain")
                            .with("name", "job")
                            .with("streams", 2)
                            .with("items", 2000)
                            .with("chunk", 20)
                            .with("slow", slow));
            soon().until(() -> site.rows("parts") > 0 && site.rows("job") > 0);

            leaver.signal("TERM");
            assertThat(leaver.exits(0)).contains("is handed back");
            assertThat(site.query("select distinct state from nightshift.batch_assignment"))
                    .containsExactly("OFFERED");
            assertThat(site.query("select * from nightshift.batch_worker")).isEmpty();
            Files.delete(slow);
            manager.startWorker(STAND_IN);

            assertUnbroken(end(partitions), 4, 2000);
            assertThat(end(job).step("load").counts().written()).isEqualTo(4000);
            site.assertExact("parts", 4, 2000);
            site.assertExact("job", 2, 2000);
        }
    }

    @Test
    void theAnalyzerHearsOnceOfABatchletThatWasHandedBack() throws Exception {
        Path slow = Files.createFile(directory.resolve("slow"));
        try (Nightshift manager = site.manager("job.rest.step.sleep.workers", "true")) {
            Launch launch = manager.launcher()
                    .start(JobRequest.of("rest").with("slow", slow).with("wakes", true));
            try (Worker leaver = manager.startWorker(STAND_IN)) {
                soon().until(() -> site.number("select count(*) from nightshift.batch_step_execution") == 3);
            }
            Files.delete(slow);
            manager.startWorker(STAND_IN);

            assertThat(end(launch).step("sleep").exitStatus()).isEqualTo("COMMIT sum 21 {COMPLETED/RESTED=3}");
            assertThat(site.number("select count(*) from nightshift.batch_assignment where attempt = 2"))
                    .isEqualTo(2);
        }
    }

    @Test
    void theShareThatIsDoneCountsThePartitionsThatStillWait() throws Exception {
        Path slow = Files.createFile(directory.resolve("slow"));
        try (Nightshift manager = site.manager(PARTITIONS, "true")) {
            Launch launch = manager.launcher()
                    .start(spread("share").with("streams", 8).with("items", 50).with("slow", slow));
            StepSummary load;
            try (Worker only = manager.startWorker(new Worker.Options(Worker.DEFAULT_POOL, 1, 0))) {
                load = soon().until(
                                () -> launch.progress().stream()
                                        .filter(step -> step.name().equals("load"))
                                        .findFirst(),
                                step -> step.filter(seen -> complete(seen) > 0).isPresent())
                        .orElseThrow();
            }

            assertThat(load.progress()).isEqualTo(complete(load) / 8.0);
        }
    }

    private static long complete(StepSummary step) {
        return step.partitions().stream()
                .filter(partition -> partition.status() == COMPLETED)
                .count();
    }

    @Test
    void theAnalyzerHearsOfEachChunkOnceThoughWorkersDieOnEitherSideOfItsCommit() throws Exception {
        String second = Database.POSTGRESQL.newUrl();
        Site.query(second, Site.TARGET);
        site.workers(2, 1, "datasource.second=" + second);
        try (Nightshift manager = site.manager(PARTITIONS, "true", "datasource.second", second)) {
            JobRequest after = spread("after").with("strike", "halt-after").with("once", directory.resolve("1"));
            // This one dies between the second database's commit and the repository's.
            JobRequest between = spread("between")
                    .with("source", "second")
                    .with("strike", "halt-before")
                    .with("once", directory.resolve("2"));

            assertUnbroken(end(manager.launcher().start(after)), 4, 100);
            Launch last = manager.launcher().start(between);
            soon().until(() -> Files.exists(directory.resolve("2")));
            manager.startWorker(STAND_IN);
            assertUnbroken(end(last), 4, 100);

            site.assertExact("after", 4, 100);
            Site.assertExact(second, "between", 4, 100);
            assertThat(site.number("select count(*) from nightshift.batch_assignment where attempt = 2"))
                    .isEqualTo(2);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"false", "true"})
    void aWholeJobGoesOnInTheSameExecutionWhenItsWorkerDies(String partitionsToo) throws Exception {
        Child first = site.worker(2);
        try (Nightshift manager = site.manager(WHOLE_JOB, "true", PARTITIONS, partitionsToo)) {
            Launch launch = manager.launcher()
                    .start(spread("resumed").with("strike", "halt-before").with("once", directory.resolve("once")));
            first.exits(Site.HALTED);
            manager.startWorker(STAND_IN);
            ExecutionSummary run = end(launch);

            assertThat(run.status()).isEqualTo(COMPLETED);
            for (ExecutionSummary view :
                    List.of(run, manager.explorer().execution(run.executionId()).orElseThrow())) {
                assertThat(view.steps()).extracting(StepSummary::name).containsExactly("first", "load", "last");
                assertThat(view.step("first").exitStatus()).endsWith(" in " + first.pid());
                assertThat(view.step("load").counts().written()).isEqualTo(400);
                assertThat(view.step("load").partitions()).hasSize(4);
            }
            site.assertExact("resumed", 4, 100);
        }
    }

    @Test
    void workThatMayNotBeRestartedFailsWithItsWorker() throws Exception {
        site.worker(1);
        try (Nightshift manager = site.manager(WHOLE_JOB, "true")) {
            ExecutionSummary run = end(manager.launcher()
                    .start(spread("forbidden").with("strike", "halt-before").with("restartable", false)));

            assertThat(run.status()).isEqualTo(FAILED);
            assertThat(run.failures().get(0).message()).contains("does not allow its work to be restarted");
            site.assertNothingIsOpen();
        }
    }

    @Test
    void aPartitionThatKillsEveryWorkerFailsAfterThree() throws Exception {
        site.workers(3, 1);
        try (Nightshift manager = site.manager(PARTITIONS, "true")) {
            ExecutionSummary run = end(
                    manager.launcher().start(spread("poison").with("streams", 1).with("strike", "halt-before")));

            assertThat(run.status()).isEqualTo(FAILED);
            assertThat(run.failures()).singleElement().satisfies(failure -> {
                assertThat(failure.partition()).isZero();
                assertThat(failure.message()).contains("3 workers lost at the same point");
            });
            site.assertExact("poison", 1, 20);
        }
    }

    /** The execution looks as if no worker had ever left. */
    private static void assertUnbroken(ExecutionSummary run, int streams, long items) {
        assertThat(run.failures()).isEmpty();
        assertThat(run.status()).isEqualTo(COMPLETED);
        StepSummary load = run.step("load");
        assertThat(load.exitStatus()).isEqualTo(Site.heard(streams, items));
        assertThat(load.counts().written()).isEqualTo(streams * items);
        assertThat(load.partitions()).hasSize(streams).allMatch(partition -> partition.status() == COMPLETED);
    }
}
