package io.nightshift.survey;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.nightshift.item.ItemReader;
import io.nightshift.item.ItemWriter;
import io.nightshift.job.ChunkStepBuilder;
import io.nightshift.job.StepBuilder;
import io.nightshift.jobs.file.CsvReader;
import io.nightshift.jobs.file.CsvWriter;
import io.nightshift.jobs.file.FixedWidthReader;
import io.nightshift.jobs.file.FixedWidthWriter;
import io.nightshift.jobs.file.JsonReader;
import io.nightshift.jobs.file.JsonWriter;
import io.nightshift.jobs.file.XlsxReader;
import io.nightshift.jobs.file.XlsxWriter;
import io.nightshift.jobs.file.XmlReader;
import io.nightshift.jobs.file.XmlWriter;
import io.nightshift.jobs.jdbc.JdbcCursorReader;
import io.nightshift.jobs.jdbc.JdbcItemReader;
import io.nightshift.jobs.jdbc.JdbcKeysetReader;
import io.nightshift.jobs.jdbc.JdbcWriter;
import io.nightshift.jobs.jpa.JpaReader;
import io.nightshift.jobs.jpa.JpaWriter;
import io.nightshift.jobs.messaging.JmsReader;
import io.nightshift.jobs.messaging.JmsWriter;
import io.nightshift.jobs.mongo.MongoReader;
import io.nightshift.jobs.mongo.MongoWriter;
import jakarta.batch.runtime.BatchStatus;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Predicate;

/** A place for items, with the ready writer that fills it and the reader that reads it back. */
record Store(String name, Predicate<Shape> takes, Maker<ItemWriter<Object>> writer, Maker<ItemReader<?>> reader) {
    interface Maker<T> {
        T make(Trial trial, Shape shape) throws Exception;
    }

    static final Store CSV = file("CSV", "csv", CsvWriter::to, CsvReader::of);
    static final Store JSON_LINES = file("JSON Lines", "jsonl", JsonWriter::lines, JsonReader::of);
    static final Store XLSX = file("xlsx", "xlsx", XlsxWriter::to, XlsxReader::of);
    /** Those with ready jobs, by the ending that names their files and their jobs. */
    static final SortedMap<String, Store> TRANSFERRED =
            new TreeMap<>(Map.of("csv", CSV, "jsonl", JSON_LINES, "xlsx", XLSX));

    static final List<Store> FILES = List.of(
            CSV,
            file("CSV, gzip", "csv.gz", CsvWriter::to, CsvReader::of),
            JSON_LINES,
            file("JSON array", "json", JsonWriter::array, JsonReader::of),
            file("XML", "xml", path -> XmlWriter.to(path, "items", "item"), XmlReader::of),
            XLSX,
            new Store(
                    "fixed width",
                    shape -> shape.fields() != null,
                    (trial, shape) -> FixedWidthWriter.to(path(trial, "txt"), requireNonNull(shape.fields())),
                    (trial, shape) ->
                            FixedWidthReader.of(path(trial, "txt"), requireNonNull(shape.fields()), shape.type())));

    static final Store TABLE = table("JDBC insert, cursor", _ -> JdbcWriter.insertInto("item"), JdbcCursorReader::of);
    static final Store JPA = new Store(
            "JPA",
            shape -> shape.type() == Member.class,
            (_, _) -> new JpaWriter<>(),
            (_, _) -> JpaReader.of(MemberEntity.class));
    static final List<Store> TABLES = List.of(
            TABLE,
            table("JDBC upsert, keyset", _ -> JdbcWriter.upsertInto("item"), JdbcKeysetReader::of),
            table("JDBC statement, keyset", shape -> JdbcWriter.sql(insert(shape)), JdbcKeysetReader::of),
            JPA);

    static final List<Store> SERVERS = List.of(
            new Store(
                    "MongoDB",
                    _ -> true,
                    (trial, _) -> MongoWriter.to(trial.site.servers.mongo(), trial.name),
                    (trial, shape) -> MongoReader.of(trial.site.servers.mongo(), trial.name, shape.type())),
            new Store(
                    "JMS",
                    _ -> true,
                    (trial, _) -> JmsWriter.to(trial.site.servers.broker(), trial.name),
                    (trial, shape) -> JmsReader.of(trial.site.servers.broker(), trial.name, shape.type())
                            .timeout(Duration.ofMillis(300))));

    /** A step that writes the items, with a new table if it needs one. */
    ChunkStepBuilder writing(Trial trial, Shape shape, List<Object> items) throws Exception {
        ItemWriter<Object> made = writer.make(trial, shape);
        if (TABLES.contains(this)) {
            trial.createTable("item", shape.columns());
        }
        List<Object> given = made instanceof JpaWriter
                ? items.stream()
                        .<Object>map(item -> new MemberEntity((Member) item))
                        .toList()
                : items;
        return new StepBuilder("write")
                .chunk(Trial.CHUNK)
                .reader(ItemReader.of(given))
                .writer(made);
    }

    /** A step that reads the items into the list. */
    ChunkStepBuilder reading(Trial trial, Shape shape, List<Object> into) throws Exception {
        ItemWriter<Object> collector =
                items -> items.forEach(item -> into.add(item instanceof MemberEntity entity ? entity.member() : item));
        return new StepBuilder("read")
                .chunk(Trial.CHUNK)
                .reader(reader.make(trial, shape))
                .writer(collector);
    }

    /** Writes without timing it. */
    void fill(Trial trial, Shape shape, List<Object> items) throws Exception {
        trial.run(trial.request(writing(trial, shape, items).build()), BatchStatus.COMPLETED);
    }

    /** Reads without timing it. */
    List<Object> content(Trial trial, Shape shape) throws Exception {
        var items = new ArrayList<Object>();
        trial.run(trial.request(reading(trial, shape, items).build()), BatchStatus.COMPLETED);
        return items;
    }

    static Path path(Trial trial, String ending) {
        return trial.directory.resolve("items." + ending);
    }

    private static Store file(
            String name,
            String ending,
            Function<Path, ItemWriter<Object>> writer,
            BiFunction<Path, Class<?>, ItemReader<?>> reader) {
        return new Store(
                name,
                _ -> true,
                (trial, _) -> writer.apply(path(trial, ending)),
                (trial, shape) -> reader.apply(path(trial, ending), shape.type()));
    }

    private static Store table(
            String name, Function<Shape, ItemWriter<Object>> writer, Function<Class<?>, JdbcItemReader<?, ?>> reader) {
        return new Store(
                name,
                _ -> true,
                (_, shape) -> writer.apply(shape),
                (_, shape) -> reader.apply(shape.type()).table("item"));
    }

    private static String insert(Shape shape) {
        return Arrays.stream(shape.columns().split(", "))
                .map(column -> ":" + column.substring(0, column.indexOf(' ')))
                .collect(joining(", ", "insert into item values (", ")"));
    }
}
