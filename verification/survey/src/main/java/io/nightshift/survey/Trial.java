package io.nightshift.survey;

import io.nightshift.explore.ExecutionSummary;
import io.nightshift.job.JobBuilder;
import io.nightshift.job.Step;
import io.nightshift.launch.JobRequest;
import io.nightshift.launch.LaunchResult;
import jakarta.batch.runtime.BatchStatus;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.function.ObjLongConsumer;

/** One run of a case at one size, with a directory and tables that go when it ends. */
final class Trial implements AutoCloseable {
    static final int CHUNK = 1000;

    final Site site;
    final int size;
    final Path directory;
    /** A name that no other trial has, for jobs, collections and queues. */
    final String name;

    private final ObjLongConsumer<String> times;
    private final Set<String> tables = new HashSet<>();
    private int jobs;

    Trial(Site site, int size, ObjLongConsumer<String> times) throws IOException {
        this.site = site;
        this.size = size;
        this.times = times;
        directory = Files.createTempDirectory(site.directory, "trial");
        name = directory.getFileName().toString();
    }

    <T> T time(String what, Callable<T> work) throws Exception {
        long start = System.nanoTime();
        T result = work.call();
        times.accept(what, System.nanoTime() - start);
        return result;
    }

    /** For brief work that changes nothing: the median of three. */
    <T> T timeMedian(String what, Callable<T> work) throws Exception {
        T result = work.call();
        var nanos = new long[3];
        for (int i = 0; i < nanos.length; i++) {
            long start = System.nanoTime();
            result = work.call();
            nanos[i] = System.nanoTime() - start;
        }
        Arrays.sort(nanos);
        times.accept(what, nanos[1]);
        return result;
    }

    JobBuilder job() {
        return new JobBuilder(name + "-" + ++jobs);
    }

    JobRequest request(Step step) {
        return JobRequest.of(job().start(step).build());
    }

    /** Times a job that must complete. */
    ExecutionSummary complete(String what, JobRequest request) throws Exception {
        site.runtime();
        return time(what, () -> run(request, BatchStatus.COMPLETED));
    }

    ExecutionSummary complete(String what, Step step) throws Exception {
        return complete(what, request(step));
    }

    ExecutionSummary run(JobRequest request, BatchStatus status) {
        return ended(site.runtime().launcher().run(request), status);
    }

    static ExecutionSummary ended(LaunchResult result, BatchStatus status) {
        if (result instanceof LaunchResult.Finished(ExecutionSummary execution)) {
            expect("status, with " + execution.failures(), status, execution.status());
            return execution;
        }
        throw new AssertionError(result);
    }

    void createTable(String table, String columns) throws SQLException {
        execute("create table if not exists " + table + " (" + columns + ")");
        tables.add(table);
    }

    void execute(String sql) throws SQLException {
        try (var connection = site.runtime().dataSource().getConnection();
                var statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    void expectNumber(long expected, String query) throws SQLException {
        try (var connection = site.runtime().dataSource().getConnection();
                var statement = connection.createStatement();
                var rows = statement.executeQuery(query)) {
            rows.next();
            expect(query, expected, rows.getLong(1));
        }
    }

    static <T> void expect(String what, T expected, T found) {
        if (!Objects.equals(expected, found)) {
            throw new AssertionError(what + ": expected " + expected + ", found " + found);
        }
    }

    @Override
    public void close() throws IOException, SQLException {
        for (String table : tables) {
            execute("drop table " + table);
        }
        Site.delete(directory);
    }
}
