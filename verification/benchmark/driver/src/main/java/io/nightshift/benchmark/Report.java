package io.nightshift.benchmark;

import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.function.ToDoubleFunction;

/** The results as Markdown, a table for each workload. */
final class Report {
    static final ToDoubleFunction<Lane.Run> PROCESS = run -> run.process().seconds();

    private final int rounds;
    private final StringBuilder tables = new StringBuilder();

    Report(int rounds) {
        this.rounds = rounds;
    }

    /** The time by which contenders are compared. That of launches leaves out the start of the process. */
    static ToDoubleFunction<Lane.Run> compared(Workload workload) {
        return workload instanceof Launches ? Lane.Run::secondsInJob : PROCESS;
    }

    void add(Workload workload, List<Lane> lanes) {
        tables.append("""

                |%s|Process|Range|In the job|Peak MB|Ratio|
                |---|--:|--:|--:|--:|--:|
                """.formatted(workload.title()));
        double reference = lanes.get(0).median(compared(workload));
        for (Lane lane : lanes) {
            double[] seconds = lane.sorted(PROCESS);
            tables.append(String.format(
                    Locale.ROOT,
                    "|%s|%.2f|%.2f to %.2f|%.2f|%.0f|%.2f|%n",
                    lane.name(),
                    lane.median(PROCESS),
                    seconds[0],
                    seconds[seconds.length - 1],
                    lane.median(Lane.Run::secondsInJob),
                    lane.median(run -> (double) run.process().peakMegabytes()),
                    lane.median(compared(workload)) / reference));
        }
    }

    String markdown(Database database) throws SQLException {
        return """
                Median seconds; timed runs per contender: %d. %d cores, %s %s, Java %s, PostgreSQL %s
                (fsync=%s, synchronous_commit=%s).
                %s""".formatted(
                        rounds,
                        Runtime.getRuntime().availableProcessors(),
                        System.getProperty("os.name"),
                        System.getProperty("os.arch"),
                        System.getProperty("java.version"),
                        database.value("show server_version"),
                        database.value("show fsync"),
                        database.value("show synchronous_commit"),
                        tables);
    }
}
