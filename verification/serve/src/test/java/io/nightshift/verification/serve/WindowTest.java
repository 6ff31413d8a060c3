package io.nightshift.verification.serve;

import static org.assertj.core.api.Assertions.assertThat;

import io.nightshift.job.JobBuilder;
import io.nightshift.job.StepBuilder;
import io.nightshift.launch.JobRequest;
import io.nightshift.launch.Launch;
import io.nightshift.launch.LaunchResult;
import io.nightshift.operations.Firing;
import io.nightshift.testkit.Database;
import jakarta.batch.runtime.BatchStatus;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class WindowTest {
    @ParameterizedTest
    @EnumSource
    void jobsThatShareAResourceTakeTurns(Database database) {
        try (Night night = new Night(database)
                .boot(
                        ScheduleTest.schedule("s", "0 * * * *")
                                + "job.note.resources = ledger, printer\njob.other.resources = ledger\njob.daily.resources = tape")) {
            night.settleAt("2026-05-01T00:59:00Z");
            night.turnOn("hold");
            Launch holder = night.room().launcher().start(JobRequest.of("other"));
            Launch unrelated =
                    night.room().launcher().start(JobRequest.of("daily").with("text", "2026-01-01"));

            night.clock.set("2026-05-01T01:00:00Z");
            night.scheduler().runOnce();

            assertThat(unrelated.executionId()).isPresent();
            assertThat(night.launch(JobRequest.of("note"))).isInstanceOf(LaunchResult.AlreadyRunning.class);
            assertThat(night.firings("s"))
                    .singleElement()
                    .satisfies(firing -> assertThat(firing.note()).contains("resource 'ledger'"));

            holder.stop();
            night.serveUntil(() -> night.states("s").equals(List.of(Firing.State.STARTED)));
            assertThat(night.launch(JobRequest.of("other"))).isInstanceOf(LaunchResult.AlreadyRunning.class);
        }
    }

    @Test
    void ofManySimultaneousLaunchesOneGetsTheResource() {
        try (Night night =
                new Night(Database.POSTGRESQL).boot("job.note.resources = a, b\njob.other.resources = b, a")) {
            night.turnOn("hold");
            List<CompletableFuture<Launch>> launches = IntStream.range(0, 8)
                    .mapToObj(i -> CompletableFuture.supplyAsync(
                            () -> night.room()
                                    .launcher()
                                    .start(JobRequest.of(i % 2 == 0 ? "note" : "other")
                                            .with("text", i)),
                            work -> new Thread(work).start()))
                    .toList();

            assertThat(launches.stream()
                            .map(CompletableFuture::join)
                            .filter(launch -> launch.executionId().isPresent()))
                    .hasSize(1);
        }
    }

    @ParameterizedTest
    @EnumSource
    void aJobIsStoppedAtItsWindowsEndAndResumedInTheNext(Database database) {
        try (Night night = new Night(database)
                .boot(ScheduleTest.schedule("s", "0 12 1 5 *") + "job.note.window = 22:00-06:00 Europe/Berlin")) {
            night.settleAt("2026-05-01T11:00:00Z");
            night.turnOn("hold");
            night.clock.set("2026-05-01T21:59:00+02:00");
            night.scheduler().runOnce();
            assertThat(night.firings("s").get(0).note()).contains("Waiting for the window 22:00-06:00");
            assertThat(((LaunchResult.Refused) night.launch(JobRequest.of("note"))).message())
                    .contains("only in the window");

            night.clock.set("2026-05-01T22:00:00+02:00");
            night.scheduler().runOnce();
            Launch byHand = night.room().launcher().start(JobRequest.of("note").with("text", "by hand"));
            night.clock.set("2026-05-02T06:00:00+02:00");
            assertThat(((LaunchResult.Finished) byHand.result().join())
                            .execution()
                            .status())
                    .isEqualTo(BatchStatus.STOPPED);
            night.serveUntil(() -> night.firings("s").get(0).status() == BatchStatus.STOPPED);
            night.turnOff();
            night.scheduler().runOnce();
            assertThat(night.sql.count("batch_job_execution")).isEqualTo(2);

            night.settleAt("2026-05-02T22:00:00+02:00");
            assertThat(night.done("note")).containsExactly("s 05-01 12:00Z", "by hand");
            assertThat(night.sql.count("batch_job_instance")).isEqualTo(2);
        }
    }

    @Test
    void aJobRunAsAStepUsesItsParentsResource() {
        try (Night night =
                new Night(Database.POSTGRESQL).boot("job.parent.resources = ledger\njob.note.resources = ledger")) {
            night.turnOn("hold");
            Launch parent = night.room()
                    .launcher()
                    .start(JobRequest.of(new JobBuilder("parent")
                            .start(new StepBuilder("child").job("note").build())
                            .build()));
            Night.until(() -> night.sql.count("batch_job_execution where ended_at is null") == 2);

            assertThat(((LaunchResult.AlreadyRunning) night.launch(JobRequest.of("note")))
                            .execution()
                            .jobName())
                    .isEqualTo("parent");
            night.turnOff();
            assertThat(((LaunchResult.Finished) parent.result().join())
                            .execution()
                            .status())
                    .isEqualTo(BatchStatus.COMPLETED);
        }
    }
}
