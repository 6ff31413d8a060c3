package io.nightshift.verification.process;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.StringJoiner;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.awaitility.core.ConditionFactory;

/** A database with the keyless table {@code target(stream, id)}, and the real processes that a test runs on it. */
final class Site implements AutoCloseable {
    /** Whether the long forms run. */
    static final boolean CAMPAIGN = Boolean.getBoolean("campaign");

    private static final Path SCRIPT =
            Path.of("../../nightshift").toAbsolutePath().normalize();
    private static final Path JAR = SCRIPT.resolveSibling("batch-launcher/target/nightshift.jar");
    private static final Path APPLICATION = Path.of("target/classes").toAbsolutePath();

    final String url;
    final Path directory;
    private final Map<String, String> settings = new HashMap<>();
    private final List<Child> children = new ArrayList<>();

    Site(String url, Path directory) {
        this.url = url;
        this.directory = directory;
        settings.put("NIGHTSHIFT_DB", url);
        createTarget(url);
    }

    static void createTarget(String url) {
        execute(url, "create table target (stream integer, id bigint)");
    }

    static ConditionFactory soon() {
        return await().atMost(Duration.ofSeconds(90))
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(25))
                .pollInSameThread();
    }

    Site set(String variable, String value) {
        settings.put("NIGHTSHIFT_" + variable, value);
        return this;
    }

    boolean isSqlite() {
        return url.startsWith("jdbc:sqlite:");
    }

    /** Starts {@code ./nightshift} with the test application. */
    Child start(String... arguments) {
        return start(Stream.concat(Stream.of(SCRIPT.toString(), "--app", APPLICATION.toString()), Stream.of(arguments))
                .toList());
    }

    Child startMain(Class<?> main, String... arguments) {
        return start(Stream.concat(
                        Stream.of(
                                Path.of(System.getProperty("java.home"), "bin", "java")
                                        .toString(),
                                "-XX:TieredStopAtLevel=1",
                                "-XX:+UseSerialGC",
                                "--enable-native-access=ALL-UNNAMED",
                                "-cp",
                                APPLICATION + File.pathSeparator + JAR,
                                main.getName()),
                        Stream.of(arguments))
                .toList());
    }

    private Child start(List<String> command) {
        try {
            Path log = Files.createTempFile(directory, "process", ".log");
            var builder = new ProcessBuilder(command)
                    .directory(directory.toFile())
                    .redirectErrorStream(true)
                    .redirectOutput(log.toFile());
            builder.environment().putAll(settings);
            builder.environment().put("NIGHTSHIFT_CDS", "wait");
            builder.environment().putIfAbsent("NIGHTSHIFT_JAVA_OPTS", "-XX:TieredStopAtLevel=1");
            var child = new Child(builder.start(), log);
            children.add(child);
            return child;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** In a query, {@code batch_} tables are the repository's. */
    List<String> query(String sql) {
        return query(url, isSqlite() ? sql : sql.replace(" batch_", " nightshift.batch_"));
    }

    long number(String sql) {
        return Long.parseLong(query(sql).get(0));
    }

    /** Zero until the repository exists. */
    long written() {
        String exists = isSqlite()
                ? "select 1 from sqlite_master where name = 'batch_reject'"
                : "select 1 from pg_tables where tablename = 'batch_reject'";
        return query(url, exists).isEmpty()
                ? 0
                : number("select coalesce(sum(write_count), 0) from batch_step_execution where partition_plan is null");
    }

    /** Waits until the process has committed something new. */
    void awaitProgress(Child child) {
        long before = written();
        soon().until(() -> written() > before || !child.isAlive());
        assertThat(child.isAlive()).as(child::output).isTrue();
    }

    void assertNothingIsLive() {
        assertThat(
                        query(
                                "select id, status from batch_job_execution where ended_at is null or status in ('STARTING', 'STARTED', 'STOPPING')"))
                .as("live executions")
                .isEmpty();
        assertThat(query("select id, status from batch_step_execution where ended_at is null or status = 'STARTED'"))
                .as("live steps")
                .isEmpty();
    }

    /** Each stream holds each number from 1 to {@code items} once. */
    static void assertExact(String url, int streams, long items) {
        assertThat(
                        query(
                                url,
                                "select stream, count(*), count(distinct id), min(id), max(id) from target group by stream order by stream"))
                .isEqualTo(IntStream.range(0, streams)
                        .mapToObj(stream -> stream + "|" + items + "|" + items + "|1|" + items)
                        .toList());
    }

    static void execute(String url, String sql) {
        query(url, sql);
    }

    static List<String> query(String url, String sql) {
        var patient = new Properties();
        patient.setProperty("busy_timeout", "60000");
        try (Connection connection = DriverManager.getConnection(url, patient);
                Statement statement = connection.createStatement()) {
            var rows = new ArrayList<String>();
            if (statement.execute(sql)) {
                ResultSet result = statement.getResultSet();
                while (result.next()) {
                    var row = new StringJoiner("|");
                    for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
                        row.add(result.getString(column));
                    }
                    rows.add(row.toString());
                }
            }
            return rows;
        } catch (SQLException e) {
            throw new IllegalStateException(sql, e);
        }
    }

    @Override
    public void close() {
        children.forEach(Child::kill);
    }
}
