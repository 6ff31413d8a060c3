package io.nightshift.survey;

import static io.nightshift.survey.Trial.expect;

import io.nightshift.job.FlowElement;
import io.nightshift.job.Job;
import io.nightshift.job.JobBuilder;
import io.nightshift.job.Step;
import io.nightshift.job.StepBuilder;
import io.nightshift.launch.JobRequest;
import io.nightshift.tasklet.RepeatStatus;
import io.nightshift.tasklet.Tasklet;
import jakarta.batch.runtime.BatchStatus;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Jobs of many steps, built in Java and run. */
final class BuilderCases {
    private static final String SECTION = "Java builder";

    private BuilderCases() {}

    static Stream<Case> all() {
        return Stream.of(
                new Case(SECTION, "N steps in a row", 100, trial -> buildAndRun(trial, BuilderCases::inARow)),
                new Case(
                        SECTION,
                        "N steps with transitions",
                        100,
                        trial -> buildAndRun(trial, BuilderCases::conditional)),
                new Case(SECTION, "N branches of a split", 100, trial -> buildAndRun(trial, BuilderCases::split)),
                new Case(SECTION, "N steps, the last failed", 100, BuilderCases::restart),
                new Case(SECTION, "N jobs of one step", 30, BuilderCases::launches));
    }

    static List<Step> steps(int count, Runnable work) {
        Tasklet tasklet = _ -> {
            work.run();
            return RepeatStatus.FINISHED;
        };
        return IntStream.range(0, count)
                .mapToObj(i -> new StepBuilder("step-" + i).tasklet(tasklet).build())
                .toList();
    }

    static JobBuilder inARow(JobBuilder job, List<Step> steps) {
        job.start(steps.getFirst());
        steps.stream().skip(1).forEach(job::next);
        return job;
    }

    private static JobBuilder conditional(JobBuilder job, List<Step> steps) {
        job.start(steps.getFirst());
        for (int i = 1; i < steps.size(); i++) {
            job.from(steps.get(i - 1))
                    .on("FAILED")
                    .fail()
                    .from(steps.get(i - 1))
                    .on("*")
                    .to(steps.get(i));
        }
        return job;
    }

    private static JobBuilder split(JobBuilder job, List<Step> steps) {
        return job.split("all", steps.toArray(FlowElement[]::new));
    }

    private static void buildAndRun(Trial trial, BiFunction<JobBuilder, List<Step>, JobBuilder> arrange)
            throws Exception {
        var calls = new AtomicInteger();
        Job job = trial.time(
                "build",
                () -> arrange.apply(trial.job(), steps(trial.size, calls::incrementAndGet))
                        .build());
        expect(
                "steps",
                trial.size,
                trial.complete("run", JobRequest.of(job)).steps().size());
        expect("calls", trial.size, calls.get());
    }

    private static void restart(Trial trial) throws Exception {
        var calls = new AtomicInteger();
        List<Step> steps = steps(trial.size, () -> {
            if (calls.incrementAndGet() == trial.size) {
                throw new IllegalStateException("The last step fails once.");
            }
        });
        JobRequest request = JobRequest.of(inARow(trial.job(), steps).build());
        trial.run(request, BatchStatus.FAILED);
        trial.complete("restart", request);
        expect("calls", trial.size + 1, calls.get());
    }

    private static void launches(Trial trial) throws Exception {
        var calls = new AtomicInteger();
        JobRequest request =
                trial.request(steps(1, calls::incrementAndGet).getFirst()).next();
        int made = trial.time("run", () -> {
            for (int i = 0; i < trial.size; i++) {
                trial.run(request, BatchStatus.COMPLETED);
            }
            return calls.get();
        });
        expect("calls", trial.size, made);
    }
}
