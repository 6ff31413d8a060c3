package io.nightshift.benchmark;

import io.nightshift.testkit.PostgresCluster;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The benchmark's command. The report goes to standard output, and each run's time to standard error. */
@Command(
        name = "verification/benchmark/run",
        description = "Times Nightshift, Spring Batch and the floor on a private PostgreSQL.",
        showDefaultValues = true)
public final class Benchmark implements Callable<Integer> {
    private enum Name {
        LOAD,
        HELLO
    }

    @Parameters(paramLabel = "WORKLOAD", description = "Which workloads to run.")
    private List<Name> names = List.of(Name.values());

    @Option(names = "--rows", description = "Rows to load.")
    private int rows = 1_000_000;

    @Option(names = "--rounds", description = "Timed runs of each contender.")
    private int rounds = 5;

    @Option(names = "--seed", description = "Seed of the generated rows.")
    private long seed = 1;

    @Option(names = "--help", usageHelp = true, description = "Shows this help.")
    boolean help;

    public static void main(String[] args) {
        System.exit(new CommandLine(new Benchmark())
                .setCaseInsensitiveEnumValuesAllowed(true)
                .execute(args));
    }

    @Override
    public Integer call() throws IOException, SQLException, InterruptedException {
        if (rows < 1 || rounds < 1) {
            System.err.println("--rows and --rounds must be at least 1.");
            return CommandLine.ExitCode.USAGE;
        }
        var checkout = new Checkout(Path.of(System.getProperty("checkout", ".")).toAbsolutePath());
        Files.createDirectories(checkout.scratch());
        var report = new Report(rounds);
        try (var cluster = PostgresCluster.createDurable()) {
            for (Name name : names) {
                Workload workload = switch (name) {
                    case LOAD -> Load.generate(checkout, new Customers(rows, seed), 1000);
                    case HELLO -> new Hello(checkout);
                };
                report.add(workload, race(workload, cluster, checkout.scratch()));
            }
            System.out.print(report.markdown(new Database(cluster.newDatabase())));
        }
        return CommandLine.ExitCode.OK;
    }

    /** The order rotates from round to round, so that drift in the machine's speed falls on all contenders alike. */
    private List<Lane> race(Workload workload, PostgresCluster cluster, Path scratch)
            throws IOException, SQLException, InterruptedException {
        List<Lane> lanes = workload.contenders().stream()
                .map(contender -> new Lane(workload, contender, new Database(cluster.newDatabase()), scratch))
                .toList();
        for (Lane lane : lanes) {
            lane.warmUp();
        }
        var order = new ArrayList<>(lanes);
        for (int round = 1; round <= rounds; round++) {
            for (Lane lane : order) {
                lane.time(round);
            }
            Collections.rotate(order, 1);
        }
        return lanes;
    }
}
