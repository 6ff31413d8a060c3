package io.nightshift.jobs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.nightshift.explore.ExecutionSummary;
import io.nightshift.explore.Failure;
import io.nightshift.item.BadItemException;
import io.nightshift.item.ItemReader;
import io.nightshift.item.ItemWriter;
import io.nightshift.job.JobBuilder;
import io.nightshift.job.Step;
import io.nightshift.job.StepBuilder;
import io.nightshift.launch.JobRequest;
import io.nightshift.testkit.Database;
import io.nightshift.testkit.JobTester;
import jakarta.batch.runtime.BatchStatus;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Runs a class's tests on one runtime and database, with short ways to make files and run the ready jobs. */
public abstract class JobsTest {
    @RegisterExtension
    protected static final JobTester jobs = JobTester.on(Database.SQLITE)
            .beans(Entities.Account.class, Entities.Seat.class, Entities.Code.class, Ledger.class);

    protected Database database() {
        return Database.SQLITE;
    }

    @BeforeEach
    void chooseDatabase() {
        jobs.use(database());
    }

    protected static Path path(String name) {
        return jobs.directory().resolve(name);
    }

    protected static Path file(String name, String content) {
        return file(name, content.getBytes(UTF_8));
    }

    protected static Path file(String name, byte[] content) {
        try {
            Files.createDirectories(path(name).getParent());
            return Files.write(path(name), content);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    protected static String read(Path file) {
        try {
            return Files.readString(file);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    protected static void edit(Path file, String from, String to) {
        assertThat(read(file)).contains(from);
        file(file.toString(), read(file).replace(from, to));
    }

    /** The names in the test's directory, hidden ones included. */
    protected static List<String> files() {
        return Stream.of(jobs.directory().toFile().list()).sorted().toList();
    }

    /** A header, and a line for each number from 1. */
    protected static String lines(String header, int count, IntFunction<String> line) {
        return IntStream.rangeClosed(1, count).mapToObj(line).collect(Collectors.joining("\n", header + "\n", "\n"));
    }

    protected static JobRequest load(Path file) {
        String format = file.toString().replaceAll(".*\\.(csv|jsonl|xlsx)\\b.*", "$1");
        return JobRequest.of("import-" + format).with("input", file).with("table", "t");
    }

    protected static JobRequest load(String csv) {
        return load(file("in.csv", csv));
    }

    protected static JobRequest request(Step step) {
        return JobRequest.of(new JobBuilder("test-" + step.name()).start(step).build());
    }

    /** Runs a job that must fail, and returns why. */
    protected static String failure(JobRequest request) {
        ExecutionSummary execution = jobs.run(request);
        assertThat(execution.status()).isEqualTo(BatchStatus.FAILED);
        return execution.failures().stream().map(Failure::message).collect(Collectors.joining("\n"));
    }

    protected static <T> JobRequest collecting(Supplier<? extends ItemReader<T>> reader, List<? super T> into) {
        return request(new StepBuilder("read")
                .chunk(10)
                .<T>readerFrom(setup -> reader.get())
                .writer(into::addAll)
                .skip(BadItemException.class)
                .skipLimit(0)
                .build());
    }

    protected static <T> List<T> readAll(ItemReader<T> reader) {
        var items = new ArrayList<T>();
        jobs.complete(collecting(() -> reader, items).next());
        return items;
    }

    protected static String readFailure(ItemReader<?> reader) {
        return failure(collecting(() -> reader, new ArrayList<Object>()).next());
    }

    protected static <T> JobRequest writing(
            List<T> items, int chunk, Supplier<? extends ItemWriter<? super T>> writer) {
        return request(new StepBuilder("write")
                .chunk(chunk)
                .reader(ItemReader.of(items))
                .writerFrom(setup -> writer.get())
                .build());
    }

    protected static List<String> rows() {
        return jobs.query("select * from t order by 1");
    }
}
