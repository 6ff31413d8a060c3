package io.nightshift.benchmark;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.ToDoubleFunction;

/** One contender's runs of one workload. A run whose result is wrong ends the benchmark. */
final class Lane {
    /** @param secondsInJob from the creation of the run's first execution to the end of its last */
    record Run(Measurement process, double secondsInJob) {}

    private final Workload workload;
    private final Contender contender;
    private final Database database;
    private final Path scratch;
    private final List<Run> runs = new ArrayList<>();

    Lane(Workload workload, Contender contender, Database database, Path scratch) {
        this.workload = workload;
        this.contender = contender;
        this.database = database;
        this.scratch = scratch;
    }

    void warmUp() throws IOException, SQLException, InterruptedException {
        run(0);
    }

    void time(int round) throws IOException, SQLException, InterruptedException {
        runs.add(run(round));
    }

    String name() {
        return contender.name();
    }

    /** A figure of each timed run, the least first. */
    double[] sorted(ToDoubleFunction<Run> figure) {
        return runs.stream().mapToDouble(figure).sorted().toArray();
    }

    double median(ToDoubleFunction<Run> figure) {
        double[] values = sorted(figure);
        return (values[(values.length - 1) / 2] + values[values.length / 2]) / 2;
    }

    private Run run(int round) throws IOException, SQLException, InterruptedException {
        Path log = scratch.resolve("last-run.log");
        ProcessBuilder process = contender
                .process(database, round)
                .directory(scratch.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile());
        workload.prepare(database);
        // No run pays for writing out the pages that the one before it left dirty.
        database.execute("checkpoint");

        String before = database.value("select clock_timestamp()");
        Measurement cost = Measurement.of(process);

        String label = workload.title() + ", " + (round == 0 ? "warm-up" : "round " + round) + ", " + name();
        String output = Files.readString(log);
        String ofThisRun = " from (" + contender.completedExecutions() + ") e (job, began, ended) where job <> '"
                + Launches.LAUNCHER + "' and began >= '" + before + "'";
        if (cost.exitCode() != 0
                || Integer.parseInt(database.value("select count(*)" + ofThisRun)) != workload.executions()) {
            throw new IllegalStateException(
                    label + " did not complete (exit code " + cost.exitCode() + "):\n" + output);
        }
        double inJob =
                Double.parseDouble(database.value("select extract(epoch from max(ended) - min(began))" + ofThisRun));
        System.err.printf(Locale.ROOT, "%s: %.2f s, %.2f s in the job%n", label, cost.seconds(), inJob);
        workload.verify(database, output);
        return new Run(cost, inJob);
    }
}
