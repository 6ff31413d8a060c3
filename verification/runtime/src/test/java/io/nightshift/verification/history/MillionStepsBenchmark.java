package io.nightshift.verification.history;

import io.nightshift.se.Nightshift;
import io.nightshift.testkit.Database;
import io.nightshift.testkit.PostgresCluster;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * A benchmark: times each {@link Use} with a million step executions and with none but its own, at full durability. It
 * prints the medians and their ratios, and fails only if a job does.
 */
class MillionStepsBenchmark {
    private static final int ROUNDS = 5;

    @ParameterizedTest
    @EnumSource
    void timesEachUse(Database database) throws SQLException, IOException {
        try (PostgresCluster cluster = database == Database.POSTGRESQL ? PostgresCluster.createDurable() : null) {
            String empty = Seed.repository(database, cluster == null ? database.newUrl() : cluster.newDatabase(), 0);
            String full =
                    Seed.repository(database, cluster == null ? database.newUrl() : cluster.newDatabase(), 1_000_000);
            var onEmpty = new EnumMap<Use, List<Long>>(Use.class);
            var onFull = new EnumMap<Use, List<Long>>(Use.class);
            time(full, new EnumMap<>(Use.class));
            for (int round = 0; round < ROUNDS; round++) {
                time(empty, onEmpty);
                time(full, onFull);
            }
            var table =
                    new StringBuilder("|" + database + "|Empty, ms|A million steps, ms|Ratio|\n|---|--:|--:|--:|\n");
            for (Use use : Use.values()) {
                double before = medianMillis(onEmpty.get(use));
                double after = medianMillis(onFull.get(use));
                table.append(String.format(Locale.ROOT, "|%s|%.2f|%.2f|%.2f|\n", use, before, after, after / before));
            }
            table.append(
                    "\nOn the empty side, the pages of the rare job, of failures and of last week have no rows.\n");
            System.out.println(table);
            Files.writeString(Path.of("target", "million-steps-" + database + ".txt"), table);
        }
    }

    /** The launches come first, so that the first page is a full one on both sides. */
    private static void time(String url, Map<Use, List<Long>> times) {
        try (Nightshift nightshift = Seed.open(url)) {
            for (Use use : Use.values()) {
                use.on(nightshift);
                for (int i = 0; i < (use == Use.HUNDRED_COMMITS ? 3 : Use.PAGE); i++) {
                    long start = System.nanoTime();
                    use.on(nightshift);
                    times.computeIfAbsent(use, first -> new ArrayList<>()).add(System.nanoTime() - start);
                }
            }
        }
    }

    private static double medianMillis(List<Long> nanos) {
        return nanos.stream().sorted().toList().get(nanos.size() / 2) / 1e6;
    }
}
