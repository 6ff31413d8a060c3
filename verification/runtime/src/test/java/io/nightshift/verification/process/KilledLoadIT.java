package io.nightshift.verification.process;

import static org.assertj.core.api.Assertions.assertThat;

import io.nightshift.testkit.Database;
import java.io.BufferedWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** {@code import-csv}, killed at five random moments and each time rerun with the same command. */
class KilledLoadIT {
    private static final int ROWS = Site.CAMPAIGN ? 1_000_000 : 200_000;
    private static final int KILLS = 5;

    @TempDir
    static Path directory;

    private static Path file;
    private static long cents;

    @BeforeAll
    static void writeFile() throws IOException {
        file = directory.resolve("customers.csv");
        var random = new Random(2);
        try (BufferedWriter out = Files.newBufferedWriter(file)) {
            out.write("id,name,cents,created\n");
            for (int id = 1; id <= ROWS; id++) {
                int amount = random.nextInt(1_000_000);
                cents += amount;
                out.write(id + "," + (id % 10 == 0 ? "\"회원, \"\"" + id + "\"\"\nsecond line\"" : "Member " + id) + ","
                        + amount + "," + LocalDate.ofEpochDay(random.nextInt(20_000)) + "\n");
            }
        }
    }

    static Stream<Arguments> tables() {
        return Stream.of(Database.values())
                .flatMap(database -> (Site.CAMPAIGN ? Stream.of("", "primary key") : Stream.of(""))
                        .map(key -> Arguments.of(database, key)));
    }

    @ParameterizedTest
    @MethodSource("tables")
    void endsWithExactlyTheRightRows(Database database, String key) throws IOException {
        var random = new Random(key.length() + 3L);
        try (var site = new Site(database.newUrl(), directory).set("JAVA_OPTS", "")) {
            site.query("create table customer (id bigint " + key + ", name text, cents bigint, created date)");
            String[] command = {"run", "import-csv", "input=" + file, "table=customer", "chunk=" + ROWS / 1000};
            var untilLoading = new ArrayList<Long>();
            for (int kill = 0; kill < KILLS; kill++) {
                long began = System.nanoTime();
                Child load = site.start(command);
                site.awaitProgress(load);
                untilLoading.add(TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - began));
                long moment = (long) ROWS * kill / 7 + random.nextInt(ROWS / 7);
                Site.soon().until(() -> site.written() >= moment);
                load.kill();
                assertThat(site.written()).as("killed in mid-work").isLessThan(ROWS);
            }
            Files.writeString(
                    Path.of("target", "killed-load-" + database + (key.isEmpty() ? "" : "-keyed") + ".txt"),
                    ROWS + " rows; ms from each start to its first commit: " + untilLoading + "\n");
            site.start(command).exits(0);

            String totals = "select count(*), count(distinct id), sum(cents) from customer";
            assertThat(site.query(totals)).containsExactly(ROWS + "|" + ROWS + "|" + cents);
            assertThat(site.written()).isEqualTo(ROWS);
            assertThat(site.query("select status, count(*) from batch_job_execution group by status order by status"))
                    .containsExactly("COMPLETED|1", "FAILED|" + KILLS);
            site.assertNothingIsLive();

            site.start(command).exits(3);
            assertThat(site.query(totals)).containsExactly(ROWS + "|" + ROWS + "|" + cents);

            site.query("delete from customer");
            site.start(Stream.concat(Stream.of(command), Stream.of("--next")).toArray(String[]::new))
                    .exits(0);
            assertThat(site.query(totals)).containsExactly(ROWS + "|" + ROWS + "|" + cents);
            assertThat(site.query("select run_id from batch_job_instance order by id"))
                    .containsExactly("1", "2");
        }
    }
}
