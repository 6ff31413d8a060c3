package io.nightshift.survey;

import static io.nightshift.survey.Trial.expect;

import io.nightshift.item.ItemReader;
import io.nightshift.job.Artifact;
import io.nightshift.job.Partitions;
import io.nightshift.job.Step;
import io.nightshift.job.StepBuilder;
import io.nightshift.jobs.file.CsvPartitionMapper;
import io.nightshift.jobs.file.CsvReader;
import io.nightshift.jobs.file.CsvWriter;
import io.nightshift.jobs.file.FilesPartitionMapper;
import io.nightshift.jobs.jdbc.JdbcWriter;
import io.nightshift.jobs.jdbc.KeyRangePartitionMapper;
import jakarta.batch.api.partition.PartitionMapper;
import jakarta.batch.runtime.BatchStatus;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Each way to plan partitions, with its default number of threads. Each of N partitions copies twenty rows. */
final class PartitionCases {
    private static final String SECTION = "Partitions";
    private static final int ROWS = 20;
    private static final Shape SHAPE = Shape.PLAIN;

    private PartitionCases() {}

    static Stream<Case> all() {
        return Stream.of(
                new Case(SECTION, "Partitions.of", 100, PartitionCases::fixed),
                new Case(SECTION, "keyRangePartitionMapper", 100, PartitionCases::keyRanges),
                new Case(SECTION, "filesPartitionMapper", 100, PartitionCases::files),
                new Case(SECTION, "csvPartitionMapper", 100, PartitionCases::parts),
                new Case(SECTION, "import-csv of N rows in 64", 20_000, PartitionCases::load));
    }

    private static void fixed(Trial trial) throws Exception {
        List<Object> items = SHAPE.items(ROWS * trial.size);
        copy(trial, Partitions.of(trial.size), Artifact.from(setup -> {
            int from = ROWS * Integer.parseInt(setup.partition().get(Partitions.INDEX));
            return ItemReader.of(items.subList(from, from + ROWS));
        }));
    }

    private static void keyRanges(Trial trial) throws Exception {
        Store.TABLE.fill(trial, SHAPE, SHAPE.items(ROWS * trial.size));
        trial.createTable("source", SHAPE.columns());
        trial.execute("insert into source select * from item");
        trial.execute("delete from item");
        copy(
                trial,
                mappedBy(KeyRangePartitionMapper.of(trial.size).table("source")),
                Artifact.named("jdbcKeysetReader")
                        .property("table", "source")
                        .propertyFromPartition("from", "from")
                        .propertyFromPartition("to", "to"));
    }

    private static void files(Trial trial) throws Exception {
        trial.run(
                trial.request(new StepBuilder("write")
                        .chunk(Trial.CHUNK)
                        .reader(ItemReader.of(SHAPE.items(ROWS * trial.size)))
                        .writer(CsvWriter.to(Store.path(trial, "csv")).rowsPerFile(ROWS))
                        .build()),
                BatchStatus.COMPLETED);
        copy(
                trial,
                mappedBy(FilesPartitionMapper.of(trial.directory.resolve("*.csv"))),
                Artifact.named("csvReader").propertyFromPartition("input", "file"));
    }

    private static void parts(Trial trial) throws Exception {
        Store.CSV.fill(trial, SHAPE, SHAPE.items(ROWS * trial.size));
        Path file = Store.path(trial, "csv");
        copy(
                trial,
                mappedBy(CsvPartitionMapper.of(CsvReader.of(file), trial.size)),
                Artifact.named("csvReader").property("input", file).propertyFromPartition("part", "part"));
    }

    private static void load(Trial trial) throws Exception {
        Store.CSV.fill(trial, SHAPE, SHAPE.items(trial.size));
        trial.createTable("item", SHAPE.columns());
        trial.complete("run", TransferCases.importing(trial, "csv").with("partitions", 64));
        SHAPE.verify(trial.size, Store.TABLE.content(trial, SHAPE));
    }

    private static Partitions mappedBy(PartitionMapper mapper) {
        return Partitions.mappedBy(Artifact.from(_ -> mapper));
    }

    private static void copy(Trial trial, Partitions plan, Artifact reader) throws Exception {
        trial.createTable("item", SHAPE.columns());
        Step step = new StepBuilder("copy")
                .chunk(Trial.CHUNK)
                .reader(reader)
                .writerFrom(_ -> JdbcWriter.insertInto("item"))
                .partitions(plan)
                .build();
        expect(
                "partitions",
                trial.size,
                trial.complete("run", step).step("copy").partitions().size());
        SHAPE.verify(ROWS * trial.size, Store.TABLE.content(trial, SHAPE));
    }
}
