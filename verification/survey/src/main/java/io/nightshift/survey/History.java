package io.nightshift.survey;

import io.nightshift.job.JobBuilder;
import io.nightshift.job.Partitions;
import io.nightshift.job.Step;
import io.nightshift.job.StepBuilder;
import io.nightshift.launch.JobRequest;
import io.nightshift.se.Nightshift;
import io.nightshift.tasklet.RepeatStatus;
import io.nightshift.testkit.Database;
import io.nightshift.verification.history.Seed;
import jakarta.batch.runtime.BatchStatus;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.ToLongFunction;

/**
 * A repository of N step executions, with a firing for each instance of the busy job, and the command line on it.
 *
 * @param rejecting an execution with N / 10 rejects and N / 500 log lines
 * @param partitioned one with N / 1000 partitions
 * @param lengthy one with N / 1000 steps
 */
record History(Trial trial, long rejecting, long partitioned, long lengthy) {
    static final String TOKEN = UUID.randomUUID().toString();
    /** The first execution, which is the rare job's only one. */
    static final long OLDEST = 1;

    static History seed(Trial trial) throws Exception {
        Site site = trial.site;
        site.closeRuntime();
        String url = Seed.repository(site.database, site.newDatabase(trial.directory), trial.size);
        Files.writeString(trial.directory.resolve("nightshift.properties"), """
                db = %s
                token = %s
                schedule.yearly.job = hello
                schedule.yearly.cron = 0 0 1 1 *
                """.formatted(url, TOKEN));
        try (Nightshift nightshift = Nightshift.builder()
                        .ignoreAmbientSettings()
                        .database(url)
                        .start();
                var connection = DriverManager.getConnection(url);
                var statement = connection.createStatement()) {
            ToLongFunction<JobBuilder> run =
                    job -> Trial.ended(nightshift.launcher().run(JobRequest.of(job.build())), BatchStatus.COMPLETED)
                            .executionId();
            Path input = Files.writeString(
                    trial.directory.resolve("bad.csv"), "stream,id\n" + "1,x\n".repeat(trial.size / 10));
            JobRequest load = JobRequest.of("import-csv")
                    .with(Map.of("input", input, "table", "target", "skip-limit", trial.size));
            long rejecting = Trial.ended(nightshift.launcher().run(load), BatchStatus.COMPLETED)
                    .executionId();
            Step parts = new StepBuilder("parts")
                    .tasklet(_ -> RepeatStatus.FINISHED)
                    .partitions(Partitions.of(trial.size / 1000).threads(2))
                    .build();
            long partitioned = run.applyAsLong(trial.job().start(parts));
            long lengthy =
                    run.applyAsLong(BuilderCases.inARow(trial.job(), BuilderCases.steps(trial.size / 1000, () -> {})));
            if (site.database == Database.POSTGRESQL) {
                statement.execute("set search_path = nightshift");
            }
            statement.execute("""
                    insert into batch_firing (schedule, firing_key, job_name, due_at, variables, state, instance_id, awaited, deadline_at)
                    select 'former', uid, job_name, created_at, '', 'ENDED', id, false, created_at
                    from batch_job_instance where job_name = '%s'
                    """.formatted(Seed.BUSY_JOB));
            statement.execute("""
                    insert into batch_log (execution_id, logged_at, level, step_name, message)
                    select %d, created_at, 'INFO', 'load', 'Seeded line' from batch_job_execution where id <= %d
                    """.formatted(rejecting, trial.size / 500));
            if (site.database == Database.POSTGRESQL) {
                statement.execute("analyze batch_firing, batch_log, batch_reject");
            }
            return new History(trial, rejecting, partitioned, lengthy);
        }
    }

    /** Starts {@code ./nightshift} with the arguments, which spaces separate. APP stands for the survey's application. */
    Child start(String arguments) throws IOException {
        var command =
                new ArrayList<>(List.of(Site.CHECKOUT.resolve("nightshift").toString()));
        String application = Site.CHECKOUT.resolve("verification/survey/app").toString();
        Arrays.stream(arguments.split(" "))
                .map(word -> word.equals("APP") ? application : word)
                .forEach(command::add);
        return new Child(trial.directory, command);
    }

    /** The answer must hold the text. */
    static String holds(String answer, String text) {
        if (!answer.contains(text)) {
            throw new AssertionError("Expected " + text + " in " + answer);
        }
        return answer;
    }
}
