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
import java.util.regex.Pattern;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The benchmark's command. The report goes to standard output, and each run's time to standard error. */
@Command(
        name = "verification/benchmark/run",
        description = "Times Nightshift, Spring Batch, JBeret and the floor on a private PostgreSQL.",
        showDefaultValues = true)
public final class Benchmark implements Callable<Integer> {
    private enum Name {
        LOAD,
        SMALL,
        EXPORT,
        ENTITIES,
        LAUNCHES,
        HELLO
    }

    @Parameters(paramLabel = "WORKLOAD", description = "Which to run, of ${COMPLETION-CANDIDATES}.")
    private List<Name> names = List.of(Name.values());

    @Option(
            names = "--rows",
            split = ",",
            description = "Rows to load and export; small chunks take 10%%, and entities 30%%.")
    private List<Integer> sizes = List.of(1_000_000);

    @Option(names = "--only", description = "A regular expression for the names of the contenders to run.")
    private Pattern only = Pattern.compile(".*");

    @Option(names = "--java-option", description = "An option for every contender's JVM, such as -Xmx128m.")
    private List<String> javaOptions = List.of();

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
        if (Collections.min(sizes) < 10 || rounds < 1) {
            System.err.println("--rows must be at least 10, and --rounds at least 1.");
            return CommandLine.ExitCode.USAGE;
        }
        var checkout = new Checkout(Path.of(System.getProperty("checkout", ".")).toAbsolutePath(), javaOptions);
        Files.createDirectories(checkout.scratch());
        var report = new Report(rounds);
        var chart = new Chart();
        try (var cluster = PostgresCluster.createDurable()) {
            for (Name name : names) {
                for (int rows : sizes) {
                    Workload workload = workload(name, checkout, rows);
                    List<Lane> lanes = race(workload, cluster, checkout.scratch());
                    if (!lanes.isEmpty()) {
                        report.add(workload, lanes);
                        chart.add(workload, lanes);
                    }
                }
            }
            System.out.print(report.markdown(new Database(cluster.newDatabase())));
        }
        Files.writeString(checkout.scratch().resolve("performance.svg"), chart.svg());
        return CommandLine.ExitCode.OK;
    }

    private Workload workload(Name name, Checkout checkout, int rows) throws IOException {
        return switch (name) {
            case LOAD -> new Load("load", checkout, CustomerFile.generate(checkout, rows, seed), 1000, true);
            case SMALL ->
                new Load("small chunks", checkout, CustomerFile.generate(checkout, rows / 10, seed), 10, false);
            case EXPORT -> new Export(checkout, CustomerFile.generate(checkout, rows, seed), 1000);
            case ENTITIES -> new Entities(checkout, CustomerFile.generate(checkout, rows / 10 * 3, seed), 1000);
            case LAUNCHES -> new Launches(checkout, 500);
            case HELLO -> new Hello(checkout);
        };
    }

    /** The order rotates from round to round, so that drift in the machine's speed falls on all contenders alike. */
    private List<Lane> race(Workload workload, PostgresCluster cluster, Path scratch)
            throws IOException, SQLException, InterruptedException {
        List<Lane> lanes = workload.contenders().stream()
                .filter(contender -> only.matcher(contender.name()).matches())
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
