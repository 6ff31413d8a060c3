package io.nightshift.benchmark;

import java.sql.SQLException;
import java.util.List;
import java.util.Locale;

/** The results as a Markdown table. */
final class Report {
    private final int rounds;
    private final StringBuilder rows = new StringBuilder();

    Report(int rounds) {
        this.rounds = rounds;
    }

    void add(Workload workload, List<Lane> lanes) {
        double reference = lanes.get(0).median();
        for (Lane lane : lanes) {
            rows.append(String.format(
                    Locale.ROOT,
                    "|%s|%s|%.2f|%.2f to %.2f|%.2f|%n",
                    workload.title(),
                    lane.name(),
                    lane.median(),
                    lane.fastest(),
                    lane.slowest(),
                    lane.median() / reference));
        }
    }

    String markdown(Database database) throws SQLException {
        return """
                Whole-process seconds; timed runs per contender: %d. %d cores, %s %s, Java %s, PostgreSQL %s
                (fsync=%s, synchronous_commit=%s).

                |Workload|Contender|Median|Range|Multiple of Nightshift's time|
                |---|---|--:|--:|--:|
                %s""".formatted(
                        rounds,
                        Runtime.getRuntime().availableProcessors(),
                        System.getProperty("os.name"),
                        System.getProperty("os.arch"),
                        System.getProperty("java.version"),
                        database.value("show server_version"),
                        database.value("show fsync"),
                        database.value("show synchronous_commit"),
                        rows);
    }
}
