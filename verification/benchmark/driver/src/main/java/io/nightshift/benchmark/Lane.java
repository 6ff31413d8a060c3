package io.nightshift.benchmark;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;

/** One contender's runs of one workload. A run whose result is wrong ends the benchmark. */
final class Lane {
    private final Workload workload;
    private final Contender contender;
    private final Database database;
    private final Path scratch;
    private final List<Double> seconds = new ArrayList<>();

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
        seconds.add(run(round));
        Collections.sort(seconds);
    }

    String name() {
        return contender.name();
    }

    double median() {
        return (seconds.get((seconds.size() - 1) / 2) + seconds.get(seconds.size() / 2)) / 2;
    }

    double fastest() {
        return seconds.get(0);
    }

    double slowest() {
        return seconds.get(seconds.size() - 1);
    }

    private double run(int round) throws IOException, SQLException, InterruptedException {
        Path log = scratch.resolve("last-run.log");
        ProcessBuilder process = contender
                .process(database, round)
                .directory(scratch.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile());
        workload.reset(database);
        // No run pays for writing out the pages that the one before it left dirty.
        database.execute("checkpoint");

        long start = System.nanoTime();
        int exitCode = process.start().waitFor();
        double elapsed = (System.nanoTime() - start) / 1e9;

        String label = workload.title() + ", " + (round == 0 ? "warm-up" : "round " + round) + ", " + name();
        System.err.printf(Locale.ROOT, "%s: %.2f s%n", label, elapsed);
        String output = Files.readString(log);
        if (exitCode != 0 || !contender.recorded(database, round)) {
            throw new IllegalStateException(label + " did not complete (exit code " + exitCode + "):\n" + output);
        }
        workload.verify(database, output);
        // Autovacuum would otherwise work on this run's rows while the next is timed.
        workload.reset(database);
        return elapsed;
    }
}
