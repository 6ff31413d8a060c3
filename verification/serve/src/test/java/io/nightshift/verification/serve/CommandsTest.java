package io.nightshift.verification.serve;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.nightshift.launcher.internal.command.Commands;
import io.nightshift.launcher.internal.command.StopRequest;
import io.nightshift.launcher.internal.output.Terminal;
import io.nightshift.testkit.Database;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CommandsTest {
    private final Sql sql = new Sql(Database.POSTGRESQL.newUrl());
    private Path settings;

    @BeforeEach
    void prepare(@TempDir Path folder) throws IOException {
        sql.execute(SampleJobs.TABLES);
        settings = Files.writeString(folder.resolve("nightshift.properties"), Served.SETTINGS);
    }

    @Test
    void backfillRunsPastDaysOnceAndPurgeKeepsThemFromRunningAgain() {
        assertThat(run(0, "schedules")).contains("yearly", "0 3 1 1 * UTC");
        run(0, "backfill yearly --from 2001-01-01 --to 2001-01-01");
        assertThat(run(0, "backfill yearly --from 2001-01-01 --to 2003-06-01 --dry-run"))
                .containsPattern("COMPLETED +1\\s+.*not fired\\s+.*not fired");
        assertThat(run(0, "backfill yearly --from 2001-01-01 --to 2002-06-01 --dry-run --json"))
                .containsSubsequence(
                        "2001-01-01T03:00:00Z", "\"status\":\"COMPLETED\"", "2002-01-01T03:00:00Z", "\"status\":null");
        run(0, "backfill yearly --from 2001-01-01 --to 2003-06-01");

        assertThat(run(0, "purge --keep 1 --dry-run"))
                .contains("Would remove the history of 2 instances: 2 executions, 2 steps");
        assertThat(run(0, "purge --older-than 30d")).contains("Removed the history of 0 instances");
        assertThat(run(0, "purge --keep 1")).contains("Removed the history of 2 instances");
        run(3, "run daily text=2001-01-01");
        sql.execute("insert into switch values ('break')");
        assertThat(run(1, "backfill yearly --from 2001-01-01 --to 2004-01-01"))
                .containsPattern("(?s)(COMPLETED.*){3}FAILED");

        assertThat(sql.rows("select item from done order by instance"))
                .containsExactly("2001-01-01", "2002-01-01", "2003-01-01");
    }

    @Test
    void badUsageIsRefused() {
        assertThat(run(2, "purge")).contains("--older-than");
        assertThat(run(2, "purge --older-than month")).contains("expected a duration");
        assertThat(run(2, "backfill yealry --from 2001-01-01 --to 2001-01-01")).contains("Did you mean 'yearly'?");
        assertThat(run(2, "backfill yearly --from 1.1.2001 --to 2001-01-01")).contains("--from: expected a date");
        assertThat(run(2, "backfill yearly --from 2999-01-01 --to 2999-12-31")).contains("only times that have passed");
        assertThat(run(2, "serve --port 70000")).contains("0 to 65535");
    }

    @Test
    void theCommandLineShowsNoSecret() {
        String key = "k-dummy-90be12";
        sql.execute("insert into switch values ('break')");

        assertThat(run(1, "run careless --verbose key=" + key)
                        + run(0, "show 1 --verbose --json")
                        + run(0, "rejects 1"))
                .contains("Calling with ***", "Printing ***", "key=***", "rejected for ***")
                .doesNotContain(key);
    }

    private String run(int exitCode, String command) {
        var output = new ByteArrayOutputStream();
        String[] arguments = Stream.concat(
                        Stream.of(command.split(" ", -1)),
                        Stream.of("--db", sql.url(), "--config", settings.toString(), "--app", "target/test-classes"))
                .toArray(String[]::new);
        int actual = Commands.execute(new Terminal(output, output, false), new StopRequest(), arguments);
        assertThat(actual).as(output.toString(UTF_8)).isEqualTo(exitCode);
        return output.toString(UTF_8);
    }
}
