package io.nightshift.survey;

import static io.nightshift.survey.Trial.expect;

import io.nightshift.job.Job;
import io.nightshift.job.Step;
import io.nightshift.job.StepBuilder;
import io.nightshift.jobs.jdbc.ProcedureTasklet;
import io.nightshift.jobs.jdbc.ScriptTasklet;
import io.nightshift.jobs.jdbc.SqlTasklet;
import io.nightshift.jobs.tasklet.CommandTasklet;
import io.nightshift.jobs.tasklet.FileTasklet;
import io.nightshift.jobs.tasklet.MethodTasklet;
import io.nightshift.launch.JobRequest;
import io.nightshift.parameter.ParameterSpec;
import io.nightshift.parameter.ParameterType;
import io.nightshift.tasklet.RepeatStatus;
import io.nightshift.tasklet.Tasklet;
import io.nightshift.testkit.Database;
import jakarta.enterprise.context.ApplicationScoped;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Each ready tasklet. */
final class TaskletCases {
    /** For {@code methodTasklet} to call. */
    @ApplicationScoped
    public static class Countdown {
        private long calls;

        public RepeatStatus call(int times) {
            return RepeatStatus.continueIf(++calls % times != 0);
        }

        long reset() {
            long made = calls;
            calls = 0;
            return made;
        }
    }

    private static final String SECTION = "Tasklets";

    private TaskletCases() {}

    static Stream<Case> all() {
        return Stream.of(
                new Case(SECTION, "sqlTasklet", 5000, TaskletCases::statement),
                new Case(SECTION, "sqlTasklet, repeated", 100, TaskletCases::repeated),
                new Case(SECTION, "scriptTasklet", 1000, TaskletCases::script),
                new Case(SECTION, "procedureTasklet", 5000, TaskletCases::procedure),
                new Case(SECTION, "methodTasklet", 100, TaskletCases::method),
                new Case(SECTION, "fileTasklet", 100, TaskletCases::files),
                new Case(SECTION, "commandTasklet", 100_000, TaskletCases::command));
    }

    private static void statement(Trial trial) throws Exception {
        Store.TABLE.fill(trial, Shape.PLAIN, Shape.PLAIN.items(trial.size));
        time(
                trial,
                "update N rows",
                SqlTasklet.of("update item set name = :name").parameter("name", "changed"));
        trial.expectNumber(trial.size, "select count(*) from item where name = 'changed'");
    }

    private static void repeated(Trial trial) throws Exception {
        Store.TABLE.fill(trial, Shape.PLAIN, Shape.PLAIN.items(trial.size));
        time(
                trial,
                "N transactions",
                SqlTasklet.of("delete from item where id = (select min(id) from item)")
                        .repeatUntilDone());
        trial.expectNumber(0, "select count(*) from item");
    }

    private static void script(Trial trial) throws Exception {
        trial.createTable("item", Member.COLUMNS);
        Path script = Files.write(
                trial.directory.resolve("script.sql"),
                lines(trial, "insert into item (id, name) values (%d, 'a; ''b'''); -- c"));
        time(trial, "N statements", ScriptTasklet.of(script.toString()));
        trial.expectNumber(trial.size, "select count(*) from item where name = 'a; ''b'''");
    }

    private static void procedure(Trial trial) throws Exception {
        if (trial.site.database == Database.POSTGRESQL) {
            trial.createTable("item", Member.COLUMNS);
            trial.execute("create or replace procedure fill(n integer) language sql"
                    + " as 'insert into item (id) select generate_series(1, n)'");
            time(trial, "insert N rows", ProcedureTasklet.of("fill", "n").parameter("n", trial.size));
            trial.expectNumber(trial.size, "select count(*) from item");
        }
    }

    private static void method(Trial trial) throws Exception {
        Step step = new StepBuilder("call")
                .tasklet(MethodTasklet.of(Countdown.class.getName(), "call", "times"))
                .build();
        Job job = trial.job()
                .parameter(ParameterSpec.of("times", ParameterType.INTEGER))
                .start(step)
                .build();
        trial.complete("N calls", JobRequest.of(job).with("times", trial.size));
        expect(
                "calls",
                (long) trial.size,
                trial.site.runtime().bean(Countdown.class).reset());
    }

    private static void files(Trial trial) throws Exception {
        Path first = Files.createDirectory(trial.directory.resolve("first"));
        Path copied = Files.createDirectory(trial.directory.resolve("copied"));
        Path moved = Files.createDirectory(trial.directory.resolve("moved"));
        Path zip = trial.directory.resolve("all.zip");
        for (String name : lines(trial, "%d.txt")) {
            Files.writeString(first.resolve(name), name.repeat(100));
        }
        time(trial, "copy N files", FileTasklet.copy(first.resolve("*.txt"), copied));
        time(trial, "move N files", FileTasklet.move(copied.resolve("*.txt"), moved));
        time(trial, "archive N files", FileTasklet.archive(moved.resolve("*.txt"), zip));
        time(trial, "delete N files", FileTasklet.delete(first.resolve("*.txt")));
        // Either fails if a file is left.
        Files.delete(first);
        Files.delete(copied);
        try (FileSystem archive = FileSystems.newFileSystem(zip)) {
            for (String name : lines(trial, "%d.txt")) {
                expect(name, name.repeat(100), Files.readString(archive.getPath(name)));
            }
        }
    }

    private static void command(Trial trial) throws Exception {
        Path input = Files.write(trial.directory.resolve("input"), lines(trial, "Line %d"));
        time(
                trial,
                "N lines of output",
                CommandTasklet.of("sed", "w copy", "input").directory(trial.directory));
        expect("the copy's first difference", -1L, Files.mismatch(input, trial.directory.resolve("copy")));
    }

    private static List<String> lines(Trial trial, String format) {
        return IntStream.rangeClosed(1, trial.size)
                .mapToObj(id -> format.replace("%d", Integer.toString(id)))
                .toList();
    }

    private static void time(Trial trial, String what, Tasklet tasklet) throws Exception {
        trial.complete(what, new StepBuilder("work").tasklet(tasklet).build());
    }
}
