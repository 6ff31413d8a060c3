package io.nightshift.verification.serve;

import static org.assertj.core.api.Assertions.assertThat;

import io.nightshift.testkit.Database;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ClusterIT {
    private static final String ENDED = "batch_firing where state = 'ENDED'";

    @Test
    void withOneOfTwoNodesKilledInMidRunEveryFiringCompletesExactlyOnce(@TempDir Path folder) throws Exception {
        var sql = new Sql(Database.POSTGRESQL.newUrl());
        sql.execute(SampleJobs.TABLES);
        Files.writeString(folder.resolve("nightshift.properties"), """
                schedule.often.job = tick
                schedule.often.cron = */2 * * * * *
                schedule.often.zone = UTC
                schedule.often.parameter.at = ${time}
                """);
        try (var a = new Launched(folder, sql, Map.of(), "serve", "--port", "0", "--json");
                var b = new Launched(folder, sql, Map.of(), "serve", "--port", "0", "--json")) {
            assertThat(a.answer().get("token").asString())
                    .hasSize(48)
                    .isNotEqualTo(b.answer().get("token").asString());
            Night.until(() -> sql.count(ENDED) >= 3);

            // The switch holds a run in its third chunk, with that chunk's row written and not committed.
            sql.execute("insert into switch values ('hold')");
            Night.until(() -> sql.count("batch_log where message = 'Holding'") == 1);
            long owner = Long.parseLong(sql.rows("select owner_pid from batch_job_execution where ended_at is null")
                    .get(0));
            Launched survivor = owner == a.process.pid() ? b : a;
            (survivor == a ? b : a).close();
            sql.execute("delete from switch");

            Instant end = Instant.now().plusSeconds(4);
            Night.until(() -> sql.count(ENDED + " and due_at > '" + end + "'") > 0);
            survivor.process.destroy();
            assertThat(survivor.exitCode()).isZero();

            List<String> rows = sql.rows("select item from done order by item").stream()
                    .filter(item -> time(item).isBefore(end))
                    .toList();
            assertThat(rows)
                    .hasSizeGreaterThanOrEqualTo(25)
                    .isEqualTo(Stream.iterate(time(rows.get(0)), end::isAfter, time -> time.plusSeconds(2))
                            .flatMap(time -> IntStream.rangeClosed(1, 5).mapToObj(item -> time + "/" + item))
                            .toList());
            assertThat(sql.rows("select status, interruption from batch_job_execution where status = 'FAILED'"))
                    .containsExactly("FAILED CRASH");
            assertThat(sql.count("batch_job_instance"))
                    .isEqualTo(sql.count("batch_firing where instance_id is not null"));
        }
    }

    @Test
    void aRunLoadsNothingThatOnlyServingNeeds(@TempDir Path folder) throws Exception {
        var sql = new Sql(Database.SQLITE.newUrl());
        // The first run makes the tables, which loads more.
        assertThat(new Launched(folder, sql, Map.of(), "run", "hello").exitCode())
                .isZero();
        assertThat(new Launched(
                                folder,
                                sql,
                                Map.of("JDK_JAVA_OPTIONS", "-Xlog:class+load:file=classes.txt"),
                                "run",
                                "hello",
                                "--next")
                        .exitCode())
                .isZero();

        assertThat(Files.readAllLines(folder.resolve("classes.txt")))
                .anyMatch(line -> line.contains("com.ibm.jbatch."))
                .noneMatch(
                        line -> line.matches(
                                ".*(jackson\\.databind|org\\.quartz|glassfish\\.jersey|micrometer|gg\\.jte|nightshift\\.console)\\..*"));
    }

    private static Instant time(String item) {
        return Instant.parse(item.substring(0, item.indexOf('/')));
    }

    @Test
    void aFiringThatKeepsCrashingIsResumedOnlySoOften(@TempDir Path folder) throws Exception {
        var sql = new Sql(Database.SQLITE.newUrl());
        Files.writeString(
                folder.resolve("nightshift.properties"),
                "schedule.s.job = crash\nschedule.s.cron = 0 3 * * *\nschedule.s.resumes = 1");
        var exitCodes = new ArrayList<Integer>();
        for (int process = 0; process < 3; process++) {
            exitCodes.add(
                    new Launched(folder, sql, Map.of(), "backfill", "s", "--from", "2020-01-01", "--to", "2020-01-01")
                            .exitCode());
        }

        assertThat(exitCodes).containsExactly(SampleJobs.CRASH, SampleJobs.CRASH, 1);
        assertThat(sql.rows("select instance_id, status from batch_job_execution"))
                .containsExactly("1 FAILED", "1 FAILED");
        assertThat(sql.rows("select note from batch_firing").get(0)).contains("resumes = 1");
    }
}
