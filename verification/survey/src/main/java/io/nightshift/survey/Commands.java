package io.nightshift.survey;

import static io.nightshift.survey.Trial.expect;

import io.nightshift.testkit.Database;
import io.nightshift.verification.history.Seed;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.util.Collections;

/** Times each command as a process of its own. */
record Commands(History history) {
    void timeAlone() throws Exception {
        Trial trial = history.trial();
        // The first makes the class-data archive, if it is missing.
        run("help");
        time("help", "executions");
        time("completion", "complete -F");
        time("jobs", "import-csv");
        time("jobs import-csv --xml", "csvReader");
        time("validate", "import-csv");
        time("schedules", "yearly");
        time("run hello --next", "COMPLETED");
        time("executions", "hello");
        time("executions --job " + Seed.RARE_JOB, Seed.RARE_JOB);
        time("executions --status FAILED --limit 1000", "FAILED");
        time("show " + History.OLDEST, "step-2");
        time("`show`, N / 1000 partitions", "show " + history.partitioned(), "parts");
        time("`show`, N / 1000 steps", "show " + history.lengthy(), "step-" + (trial.size / 1000 - 1));
        time("`rejects`, of N / 10", "rejects " + history.rejecting(), "bad.csv");
        time(
                "`rejects --export`, of N / 10",
                "rejects " + history.rejecting() + " --export rejects.csv",
                "rejects.csv");
        expect(
                "rejects exported",
                trial.size / 10,
                Collections.frequency(Files.readAllLines(trial.directory.resolve("rejects.csv")), "1,x"));
        time("backfill yearly --from 2020-01-01 --to 2020-12-31", "COMPLETED");
        if (trial.site.database == Database.POSTGRESQL) {
            Files.writeString(
                    trial.directory.resolve("nightshift.properties"),
                    "broker = " + trial.site.servers.broker() + "\n",
                    StandardOpenOption.APPEND);
            try (Child worker = history.start("worker")) {
                trial.time("`worker`, until ready", () -> worker.says("Pool:"));
            }
        }
    }

    /** These need executions that another process runs. */
    void timeSteering(Routes routes) throws Exception {
        long first = routes.running("to restart");
        time("`stop --wait`", "stop " + first + " --wait", "STOPPED");
        time("`restart`", "restart " + first + " seconds=0 --app APP", "COMPLETED");
        long second = routes.running("to abandon");
        run("stop " + second + " --wait");
        time("`abandon`", "abandon " + second + " --json", "ABANDONED");
    }

    void timePurge() throws Exception {
        String purge = "purge --job job-2 --keep 10 --json";
        long selected = Routes.number(time("`purge --dry-run`, a tenth", purge + " --dry-run", "steps"), "steps");
        expect("a tenth is selected", true, selected > history.trial().size / 11);
        expect("steps purged", selected, Routes.number(time("`purge`, a tenth", purge, "steps"), "steps"));
        expect("steps left to purge", 0L, Routes.number(run(purge + " --dry-run"), "steps"));
    }

    private void time(String arguments, String expected) throws Exception {
        time("`" + arguments + "`", arguments, expected);
    }

    private String time(String what, String arguments, String expected) throws Exception {
        return History.holds(history.trial().time(what, () -> run(arguments)), expected);
    }

    private String run(String arguments) throws Exception {
        try (Child child = history.start(arguments)) {
            return child.succeeds();
        }
    }
}
