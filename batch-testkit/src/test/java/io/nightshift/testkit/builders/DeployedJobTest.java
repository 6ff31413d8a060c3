package io.nightshift.testkit.builders;

import static io.nightshift.testkit.Ledger.copy;
import static io.nightshift.testkit.Ledger.entries;
import static io.nightshift.testkit.Ledger.upTo;
import static jakarta.batch.runtime.BatchStatus.COMPLETED;
import static jakarta.batch.runtime.BatchStatus.FAILED;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.nightshift.explore.StepSummary;
import io.nightshift.job.Job;
import io.nightshift.job.JobBuilder;
import io.nightshift.job.Partitions;
import io.nightshift.job.Step;
import io.nightshift.job.StepBuilder;
import io.nightshift.launch.JobRequest;
import io.nightshift.operations.JobDescription;
import io.nightshift.operations.JobOperations;
import io.nightshift.parameter.ParameterSpec;
import io.nightshift.parameter.ParameterType;
import io.nightshift.se.Nightshift;
import io.nightshift.spi.StepObserver.Point;
import io.nightshift.tasklet.RepeatStatus;
import io.nightshift.testkit.Database;
import io.nightshift.testkit.Fault;
import io.nightshift.testkit.JobTester;
import io.nightshift.testkit.Ledger;
import jakarta.batch.operations.JobOperator;
import jakarta.batch.runtime.BatchRuntime;
import jakarta.batch.runtime.BatchStatus;
import jakarta.enterprise.context.Dependent;
import jakarta.enterprise.inject.Produces;
import java.nio.file.Path;
import java.util.List;
import java.util.Properties;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Jobs that CDI produces, reached by their names. */
class DeployedJobTest {

    @RegisterExtension
    static final JobTester jobs =
            JobTester.on(Database.SQLITE).setUp(Ledger.TABLE).beans(Jobs.class).interruptions(2);

    @Test
    void isListedAndPrinted() {
        JobOperations operations = jobs.nightshift().operations();

        assertThat(operations.jobs()).extracting(JobDescription::description).contains("Copies #{25} numbers");
        assertThat(operations.jobXml("numbers")).isEqualTo(new Jobs().numbers().toXml());
    }

    @Test
    void oneOfItsStepsRunsAlone() {
        jobs.runStep("numbers", "mark");

        assertThat(entries(jobs)).containsExactly("mark");
    }

    @Test
    void theStandardOperatorStartsItAndRestartsItInAnotherJvm() throws Exception {
        JobOperator operator = BatchRuntime.getJobOperator();
        jobs.failAtItem(17);
        long first = operator.start("numbers", new Properties());
        assertThat(end(operator, first)).isEqualTo(FAILED);

        Path output = jobs.directory().resolve("output.txt");
        Process other = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-cp",
                        System.getProperty("java.class.path"),
                        Restarter.class.getName(),
                        jobs.url(),
                        Long.toString(first))
                .redirectErrorStream(true)
                .redirectOutput(output.toFile())
                .start();
        try {
            assertThat(other.waitFor(120, SECONDS)).isTrue();
        } finally {
            other.destroyForcibly();
        }

        assertThat(output).content().contains("restart ended " + COMPLETED);
        assertThat(entries(jobs))
                .containsExactlyElementsOf(
                        Stream.concat(upTo(25).stream(), Stream.of("mark")).toList());
    }

    @Test
    void runsAsAStepOfAnotherJobWithTheParametersPassedToIt() {
        Step child = new StepBuilder("child")
                .job("echo")
                .parameter("a", "#{fixed}")
                .passParameters("b")
                .passPartitionProperties(Partitions.INDEX)
                .partitions(Partitions.of(2))
                .build();
        Job parent = new JobBuilder("parent").start(child).build();

        jobs.assertRestartable(JobRequest.of(parent).with("b", "passed").with("c", "kept"));

        assertThat(entries(jobs)).containsExactly("#{fixed} passed 0", "#{fixed} passed 1");
    }

    @Test
    void aFailedChildFailsItsParentAndIsResumedWithIt() {
        Job parent = Ledger.job(new StepBuilder("child").job("numbers"));
        jobs.inject(Fault.at(Point.READ, 15));

        assertThat(jobs.run(parent).status()).isEqualTo(FAILED);
        jobs.complete(parent);

        assertThat(entries(jobs)).hasSize(26).doesNotHaveDuplicates();
    }

    @Test
    void aStepThatRunsAJobShowsItsItemsOnceAcrossARestart() {
        Job parent = Ledger.job(new StepBuilder("child").job("numbers"));
        jobs.inject(Fault.at(Point.READ, 15));

        StepSummary failed = jobs.run(parent).step("child");
        StepSummary resumed = jobs.run(parent).step("child");

        assertThat(List.of(failed.counts().read(), failed.counts().written())).containsExactly(10L, 10L);
        assertThat(List.of(resumed.earlier().written(), resumed.counts().written()))
                .containsExactly(10L, 15L);
        assertThat(resumed.ranJob()).isTrue();
        assertThat(resumed.notes().keySet()).singleElement().asString().matches("ran job 'numbers' as execution \\d+");
    }

    @Test
    void itAlsoShowsTheItemsOfAnAttemptThatNeverReportedThem() {
        Job parent = Ledger.job(new StepBuilder("child").job("numbers"));
        jobs.inject(Fault.at(Point.READ, 15));
        jobs.run(parent);
        // As a kill leaves it.
        jobs.execute("update batch_step_execution set read_count = 0, write_count = 0 where step_name = 'child'");

        assertThat(jobs.run(parent).step("child").counts().written()).isEqualTo(25);
    }

    private static BatchStatus end(JobOperator operator, long execution) {
        return await().atMost(60, SECONDS)
                .until(() -> operator.getJobExecution(execution), now -> now.getEndTime() != null)
                .getBatchStatus();
    }

    @Dependent
    public static class Jobs {
        @Produces
        Job numbers() {
            return new JobBuilder("numbers")
                    .description("Copies #{25} numbers")
                    .start(copy("copy", 25, 10).build())
                    .next(Ledger.mark("mark"))
                    .build();
        }

        @Produces
        Job echo() {
            var job = new JobBuilder("echo");
            List<String> names = List.of("a", "b", Partitions.INDEX);
            names.forEach(name -> job.parameter(
                    ParameterSpec.of(name, ParameterType.TEXT).required().identifying()));
            return job.start(new StepBuilder("enter")
                            .tasklet(step -> {
                                Ledger.write(List.of(names.stream()
                                        .map(step.parameters()::getString)
                                        .collect(Collectors.joining(" "))));
                                return RepeatStatus.FINISHED;
                            })
                            .build())
                    .build();
        }
    }

    public static final class Restarter {
        public static void main(String[] arguments) {
            try (Nightshift nightshift = Nightshift.builder()
                    .database(arguments[0])
                    .beans(Jobs.class)
                    .start()) {
                JobOperator operator = BatchRuntime.getJobOperator();
                long restarted = operator.restart(Long.parseLong(arguments[1]), new Properties());
                System.out.println("restart ended " + end(operator, restarted));
            }
        }
    }
}
