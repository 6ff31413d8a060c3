package io.nightshift.verification.workers;

import static org.assertj.core.api.Assertions.assertThat;

import io.nightshift.explore.ExecutionSummary;
import io.nightshift.launch.JobRequest;
import io.nightshift.launch.Launch;
import io.nightshift.launch.LaunchResult;
import io.nightshift.se.Nightshift;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A repository with the keyless table {@code target}, a broker, and the processes that a test runs on them. */
final class Site implements AutoCloseable {
    static final String PARTITIONS = "job.spread.step.load.workers";
    static final String WHOLE_JOB = "job.spread.workers";
    static final int HALTED = 99;
    static final String CONNECTED = "Connected to the broker";
    static final String TARGET = "create table target (name text, stream integer, id bigint, pid bigint, key text)";
    static final Path APPLICATION = Path.of("target/classes").toAbsolutePath();
    private static final Path JAR =
            Path.of("../../batch-launcher/target/nightshift.jar").toAbsolutePath();

    final String url;
    final Map<String, String> environment = new HashMap<>();
    private final TestBroker broker;
    private final Path directory;
    private final List<Child> children = new ArrayList<>();
    private boolean quiet;

    Site(String url, TestBroker broker, Path directory) {
        this.url = url;
        this.broker = broker;
        this.directory = directory;
        environment.put("NIGHTSHIFT_DB", url);
        environment.put("NIGHTSHIFT_BROKER", broker.url);
        query(TARGET);
    }

    /** Keeps what the processes printed out of the test's output. */
    Site quiet() {
        quiet = true;
        return this;
    }

    /** Starts the launcher without the application. */
    Child bare(List<String> properties, String... arguments) {
        Child child = Child.java(
                directory,
                environment,
                Stream.of(
                                properties.stream().map(property -> "-Dnightshift." + property),
                                Stream.of("-jar", JAR.toString()),
                                Stream.of(arguments))
                        .flatMap(words -> words)
                        .toList());
        children.add(child);
        return child;
    }

    Child launcher(List<String> properties, String... arguments) {
        return bare(
                properties,
                Stream.concat(Stream.of(arguments), Stream.of("--app", APPLICATION.toString()))
                        .toArray(String[]::new));
    }

    /** Starts a worker, and does not wait for it. */
    Child worker(int partitions, String... properties) {
        return launcher(List.of(properties), "worker", "--partitions", String.valueOf(partitions), "--jobs", "1");
    }

    /** Starts workers, and waits until they are listening. */
    List<Child> workers(int count, int partitions, String... properties) {
        List<Child> started = IntStream.range(0, count)
                .mapToObj(i -> worker(partitions, properties))
                .toList();
        started.forEach(worker -> worker.says(CONNECTED));
        return started;
    }

    /** A manager in this JVM. */
    Nightshift manager(String... keysAndValues) {
        Nightshift.Builder builder = Nightshift.builder()
                .ignoreAmbientSettings()
                .stopOnShutdown(false)
                .application(APPLICATION)
                .database(url)
                .set("broker", broker.url);
        for (int i = 0; i < keysAndValues.length; i += 2) {
            builder.set(keysAndValues[i], keysAndValues[i + 1]);
        }
        return builder.start();
    }

    static JobRequest spread(String name) {
        return JobRequest.of("spread").with("name", name);
    }

    static ExecutionSummary end(Launch launch) throws Exception {
        LaunchResult result = launch.result().get(Child.PATIENCE.toSeconds(), TimeUnit.SECONDS);
        assertThat(result).isInstanceOf(LaunchResult.Finished.class);
        return ((LaunchResult.Finished) result).execution();
    }

    /** What the reducer reports when all the streams have run to their ends in one execution. */
    static String heard(int streams, long items) {
        return "COMMIT sum " + streams * items * (items + 1) / 2 + " {COMPLETED/COMPLETED=" + streams + "}";
    }

    long rows(String name) {
        return number("select count(*) from target where name = '" + name + "'");
    }

    /** Waits until the process has committed something new. */
    void awaitCommitBy(Child worker) {
        String count = "select count(*) from target where pid = " + worker.pid();
        long before = number(count);
        Child.soon().until(() -> number(count) > before);
    }

    List<Long> writers(String name) {
        return query("select distinct pid from target where name = '" + name + "'").stream()
                .map(Long::valueOf)
                .toList();
    }

    /** Each stream holds each number from 1 to {@code items} once. */
    static void assertExact(String url, String name, int streams, long items) {
        assertThat(query(
                        url,
                        "select stream, count(*), count(distinct id), min(id), max(id) from target where name = '"
                                + name + "' group by stream order by stream"))
                .isEqualTo(IntStream.range(0, streams)
                        .mapToObj(stream -> stream + "|" + items + "|" + items + "|1|" + items)
                        .toList());
    }

    void assertExact(String name, int streams, long items) {
        assertExact(url, name, streams, items);
        assertNothingIsOpen();
    }

    void assertNothingIsOpen() {
        assertThat(query("select 'execution', id from nightshift.batch_job_execution where ended_at is null"
                        + " union all select 'step', id from nightshift.batch_step_execution where ended_at is null"
                        + " union all select 'assignment', id from nightshift.batch_assignment where state <> 'ENDED'"))
                .isEmpty();
    }

    long number(String sql) {
        return Long.parseLong(query(sql).get(0));
    }

    List<String> query(String sql) {
        return query(url, sql);
    }

    static List<String> query(String url, String sql) {
        try (Connection connection = DriverManager.getConnection(url);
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

    /** Kills the processes. What they printed goes to the test's output. */
    @Override
    public void close() {
        for (Child child : children) {
            child.close();
            if (!quiet) {
                System.out.println("Process " + child.pid() + ":\n" + child.output());
            }
        }
    }
}
