package io.nightshift.verification.tck;

import static org.assertj.core.api.Assertions.assertThat;

import io.nightshift.testkit.Database;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The TCK mostly sleeps, so both databases take it at once, each in a JVM that is told nothing but the database. */
@Execution(ExecutionMode.CONCURRENT)
class TckTest {
    private static final int SE_TESTS = 175;
    private static final int DISABLED_BY_THE_TCK = 8;

    @ParameterizedTest
    @EnumSource
    void passesWithDefaultSettings(Database database) throws Exception {
        String url = database.newUrl();
        Path report = Path.of("target", "tck-" + database + ".txt").toAbsolutePath();
        Files.deleteIfExists(report);
        var command = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-XX:+UseSerialGC",
                        "-cp",
                        System.getProperty("java.class.path"),
                        TckRunner.class.getName(),
                        report.toString())
                .redirectErrorStream(true)
                .redirectOutput(Path.of("target", "tck-" + database + ".log").toFile());
        command.environment().put("NIGHTSHIFT_DB", url);
        Process tck = command.start();
        try {
            assertThat(tck.waitFor(10, TimeUnit.MINUTES)).as("the TCK ended").isTrue();
        } finally {
            tck.destroyForcibly();
        }

        assertThat(Files.readString(report))
                .startsWith("passed=" + SE_TESTS + " failed=0 aborted=0 disabled=" + DISABLED_BY_THE_TCK);
        String schema = database == Database.SQLITE ? "" : "nightshift.";
        assertThat(count(url, schema + "batch_job_execution where ended_at is not null"))
                .isGreaterThan(SE_TESTS);
        assertThat(count(url, schema + "batch_step_execution where write_count > 0"))
                .isGreaterThan(50);
        assertThat(count(url, schema + "batch_step_execution where partition_number >= 0"))
                .isPositive();
        assertThat(count(url, schema + "batch_failure")).isPositive();
    }

    private static long count(String url, String rows) throws SQLException {
        try (Connection connection = DriverManager.getConnection(url);
                Statement statement = connection.createStatement();
                ResultSet count = statement.executeQuery("select count(*) from " + rows)) {
            count.next();
            return count.getLong(1);
        }
    }
}
