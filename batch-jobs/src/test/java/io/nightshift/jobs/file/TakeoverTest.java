package io.nightshift.jobs.file;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.nightshift.jobs.JobsTest;
import io.nightshift.jobs.file.FileContractTest.AllFormats;
import io.nightshift.launch.JobRequest;
import io.nightshift.launch.LaunchResult;
import io.nightshift.testkit.Database;
import java.time.Duration;
import org.junit.jupiter.api.Test;

/** A process that freezes in the middle of a write, and wakes after another has taken its execution over. */
final class TakeoverTest extends JobsTest {
    @Override
    protected Database database() {
        return Database.POSTGRESQL;
    }

    private static void signal(String name, Process child) throws Exception {
        assertThat(new ProcessBuilder("sh", "-c", "kill -" + name + " " + child.pid())
                        .start()
                        .waitFor())
                .isZero();
    }

    @Test
    void theStaleOwnerChangesNoByteOfTheOutput() throws Exception {
        jobs.complete(new AllFormats().get().with("to", path("clean")));
        JobRequest request = new AllFormats().get().with("to", path("faulty"));
        Process stale = FileContractTest.paused(40, "-Dlease=2s");
        try {
            signal("STOP", stale);
            jobs.failAtItem(80);
            await().atMost(Duration.ofSeconds(30)).until(() -> jobs.launch(request) instanceof LaunchResult.Finished);

            signal("CONT", stale);
            stale.getOutputStream().close();
            assertThat(stale.inputReader().lines().toList()).noneMatch(line -> line.startsWith("COMPLETED"));
        } finally {
            stale.destroyForcibly().waitFor();
        }
        jobs.complete(request);

        assertThat(FileContractTest.filesIn("faulty")).isEqualTo(FileContractTest.filesIn("clean"));
    }
}
