package io.nightshift.survey;

import static io.nightshift.survey.Trial.expect;
import static java.util.stream.Collectors.joining;

import io.nightshift.explore.ExecutionSummary;
import io.nightshift.item.BadItemException;
import io.nightshift.job.Artifact;
import io.nightshift.job.Step;
import io.nightshift.job.StepBuilder;
import io.nightshift.launch.JobRequest;
import io.nightshift.testkit.JobTester;
import io.nightshift.testkit.StepBench;
import jakarta.batch.runtime.BatchStatus;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The test kit's calls, on its own throwaway database. */
final class TestKitCases {
    private TestKitCases() {}

    static Stream<Case> all() {
        return Stream.of(new Case("Test kit", "N rows", 500, TestKitCases::use));
    }

    private static void use(Trial trial) throws Exception {
        trial.site.closeRuntime();
        String rows = IntStream.rangeClosed(1, trial.size)
                .mapToObj(id -> "insert into source values (" + id + ");")
                .collect(joining("\n"));
        try (JobTester jobs = JobTester.on(trial.site.database)) {
            jobs.setUp(
                    "create table source (id bigint primary key); create table item (id bigint primary key);" + rows);
            long count = trial.time("start and setUp", () -> jobs.queryNumber("select count(*) from source"));
            expect("rows set up", (long) trial.size, count);
            expect(
                    "rows queried",
                    trial.size,
                    trial.time("query", () -> jobs.query("select * from source"))
                            .size());

            StepBench bench = jobs.inStep(Map.of());
            Artifact reader = Artifact.named("jdbcKeysetReader").property("table", "source");
            Artifact converter = Artifact.named("tableConverter").property("table", "item");
            Artifact writer = Artifact.named("jdbcWriter").property("table", "item");
            List<Object> read = trial.time("inStep, read", () -> bench.read(reader));
            List<Object> converted = trial.time("inStep, process", () -> bench.process(converter, read));
            trial.time("inStep, write", () -> {
                bench.write(writer, converted);
                return converted;
            });
            verifyAndEmpty(trial, jobs);

            Step copy = new StepBuilder("copy")
                    .chunk(Trial.CHUNK / 10)
                    .reader(reader)
                    .writer(writer)
                    .skip(BadItemException.class)
                    .skipLimit(trial.size)
                    .build();
            trial.time("runStep", () -> jobs.runStep(copy));
            verifyAndEmpty(trial, jobs);

            JobRequest failing = trial.request(copy);
            jobs.failAtItem(trial.size / 2);
            expect(
                    "status",
                    BatchStatus.FAILED,
                    trial.time("failAtItem and run", () -> jobs.run(failing)).status());
            trial.time("complete", () -> jobs.complete(failing));
            ExecutionSummary doubled = jobs.complete(trial.request(copy));
            expect(
                    "rejects",
                    trial.size,
                    trial.time("rejects", () -> jobs.rejects(doubled)).size());
            verifyAndEmpty(trial, jobs);

            jobs.interruptions(3);
            trial.time("assertRestartable, 3 interruptions a point", () -> jobs.assertRestartable(trial.request(copy)));
            verifyAndEmpty(trial, jobs);
        }
    }

    private static void verifyAndEmpty(Trial trial, JobTester jobs) {
        expect("rows copied", (long) trial.size, jobs.queryNumber("select count(*) from item join source using (id)"));
        jobs.execute("delete from item");
    }
}
