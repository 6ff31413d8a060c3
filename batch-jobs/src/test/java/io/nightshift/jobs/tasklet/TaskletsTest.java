package io.nightshift.jobs.tasklet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.nightshift.job.Artifact;
import io.nightshift.job.Job;
import io.nightshift.job.JobBuilder;
import io.nightshift.job.StepBuilder;
import io.nightshift.jobs.JobsTest;
import io.nightshift.jobs.Ledger;
import io.nightshift.launch.JobRequest;
import io.nightshift.launch.Launch;
import io.nightshift.launch.LaunchResult;
import io.nightshift.tasklet.Tasklet;
import jakarta.batch.runtime.BatchStatus;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;

/** The tasklets for files, methods and commands. */
final class TaskletsTest extends JobsTest {
    private static JobRequest running(Tasklet tasklet) {
        return request(new StepBuilder("task").tasklet(tasklet).build());
    }

    @Test
    void filesAreCopiedArchivedMovedAndDeletedWhereverTheJobIsInterrupted() throws IOException {
        Stream.of("a.csv", "b.csv", "c.txt").forEach(name -> file("in/" + name, name));
        Job job = new JobBuilder("files")
                .start(new StepBuilder("copy")
                        .tasklet(FileTasklet.copy(path("in/c.txt"), path("d.txt")))
                        .build())
                .next(new StepBuilder("move")
                        .taskletFrom(setup -> FileTasklet.move(path("in/*.csv"), path("done")))
                        .build())
                .next(new StepBuilder("delete")
                        .taskletFrom(setup -> FileTasklet.delete(path("in/*")))
                        .build())
                .build();

        jobs.assertRestartable(JobRequest.of(job));
        jobs.complete(running(FileTasklet.archive(path("done/*"), path("all.zip"))));

        assertThat(files()).containsExactly("all.zip", "d.txt", "done", "in");
        assertThat(path("in")).isEmptyDirectory();
        assertThat(read(path("d.txt"))).isEqualTo("c.txt");
        try (var zip = new ZipFile(path("all.zip").toFile())) {
            assertThat(zip.stream().map(ZipEntry::getName)).containsExactly("a.csv", "b.csv");
            assertThat(zip.getInputStream(zip.getEntry("b.csv"))).hasContent("b.csv");
        }
    }

    @Test
    void aMoveNeverLosesAFile() {
        Path source = file("a.txt", "new");
        Path target = file("b.txt", "precious");

        assertThat(failure(running(FileTasklet.move(source, target)))).contains("already exists");
        assertThat(failure(running(FileTasklet.move(source, jobs.directory()).overwrite(true))))
                .contains("both the source and the target");

        assertThat(read(source) + read(target)).isEqualTo("newprecious");
    }

    @Test
    void aMissingSourceFailsUnlessAllowed() {
        assertThat(failure(running(FileTasklet.copy(path("none.txt"), path("b.txt")))))
                .contains("There is no file");

        jobs.complete(running(FileTasklet.copy(path("none.txt"), path("b.txt")).allowMissing()));
    }

    @Test
    void aBeansMethodGetsConvertedParametersAndSetsTheExitStatus() {
        JobRequest request = running(MethodTasklet.of("ledger", "close", "day", "branch"))
                .with("day", "2026-01-31")
                .with("branch", 4);

        assertThat(jobs.complete(request).step("task").exitStatus()).isEqualTo("CLOSED");
        assertThat(jobs.nightshift().bean(Ledger.class).closed()).containsExactly("SATURDAY 5");
    }

    @Test
    void aParameterIsOneArgumentAndNoShellSeesIt() {
        Artifact command = Artifact.named("commandTasklet")
                .property("command", "touch -- {name} 'two words'")
                .property("directory", jobs.directory());

        jobs.complete(request(new StepBuilder("task").tasklet(command).build()).with("name", "a b; $HOME"));

        assertThat(files()).containsExactly("a b; $HOME", "two words");
    }

    @Test
    void anExitCodeFailsTheStepWithTheOutput() {
        assertThat(failure(running(CommandTasklet.of("ls", path("none").toString()))))
                .contains("exit code", "none");
    }

    @Test
    void aTimeOutKillsTheCommand() {
        assertThat(failure(running(CommandTasklet.of("sleep", "600").timeout(Duration.ofMillis(200)))))
                .contains("timeout of 200ms");

        await().until(() -> !sleeping());
    }

    @Test
    void aStopKillsTheCommand() {
        Launch launch = jobs.nightshift().launcher().start(running(CommandTasklet.of("sleep", "600")));
        await().until(TaskletsTest::sleeping);

        launch.stop();

        assertThat(((LaunchResult.Finished) launch.result().join()).execution().status())
                .isEqualTo(BatchStatus.STOPPED);
        await().until(() -> !sleeping());
    }

    private static boolean sleeping() {
        return ProcessHandle.current()
                .children()
                .anyMatch(child -> child.info().commandLine().orElse("").endsWith("sleep 600"));
    }
}
