package io.nightshift.jobs;

import static org.assertj.core.api.Assertions.assertThat;

import io.nightshift.item.ItemReader;
import io.nightshift.item.ItemWriter;
import io.nightshift.jobs.file.CsvReader;
import io.nightshift.jobs.file.CsvWriter;
import io.nightshift.jobs.file.JsonReader;
import io.nightshift.jobs.file.JsonWriter;
import io.nightshift.jobs.file.XlsxReader;
import io.nightshift.jobs.file.XlsxWriter;
import io.nightshift.jobs.file.XmlReader;
import io.nightshift.jobs.file.XmlWriter;
import io.nightshift.jobs.jdbc.JdbcCursorReader;
import io.nightshift.jobs.jdbc.JdbcWriter;
import io.nightshift.testkit.Database;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Seeded random values come back from every format, and from PostgreSQL, exactly as they were. */
final class RandomValuesTest extends JobsTest {
    private static final List<String> PIECES = List.of(
            "\"", ",", ";", "\r", "\n", "\r\n", " ", "\t", "\\", "\\N", "=", "0", "a", "é", "한", "😀", "_x000D_", "<&",
            "\ufeff");

    record Sample(long id, String first, BigDecimal number, double ratio, LocalDateTime moment, String last) {}

    @Override
    protected Database database() {
        return Database.POSTGRESQL;
    }

    private static String text(Random random) {
        // A few are longer than any buffer.
        int length = random.nextInt(300) == 0 ? 9000 : random.nextInt(7) - 1;
        return length < 0
                ? null
                : random.ints(length, 0, PIECES.size()).mapToObj(PIECES::get).collect(Collectors.joining());
    }

    private static List<Sample> samples() {
        var random = new Random(5);
        return IntStream.range(0, 3000)
                .mapToObj(id -> new Sample(
                        id,
                        text(random),
                        new BigDecimal(new BigInteger(random.nextInt(100), random), random.nextInt(12))
                                .multiply(BigDecimal.valueOf(random.nextBoolean() ? 1 : -1)),
                        random.nextGaussian() * Math.pow(10, random.nextInt(60) - 30),
                        LocalDateTime.ofEpochSecond(
                                random.nextLong(-5_000_000_000L, 5_000_000_000L),
                                random.nextInt(1000) * (random.nextBoolean() ? 1000 : 1_000_000),
                                ZoneOffset.UTC),
                        text(random)))
                .toList();
    }

    private static void assertComesBack(ItemWriter<Sample> writer, ItemReader<Sample> reader, int chunk) {
        List<Sample> samples = samples();
        jobs.complete(writing(samples, chunk, () -> writer).next());

        List<Sample> back = readAll(reader);

        assertThat(back).hasSameSizeAs(samples);
        samples.forEach(sample -> assertThat(back.get((int) sample.id())).isEqualTo(sample));
    }

    @Test
    void fromFiles() {
        assertComesBack(
                CsvWriter.<Sample>to(path("a.csv")).keepFormulas(), CsvReader.of(path("a.csv"), Sample.class), 1000);
        assertComesBack(JsonWriter.lines(path("a.jsonl")), JsonReader.of(path("a.jsonl"), Sample.class), 1000);
        assertComesBack(XmlWriter.to(path("a.xml"), "all", "one"), XmlReader.of(path("a.xml"), Sample.class), 1000);
        assertComesBack(XlsxWriter.to(path("a.xlsx")), XlsxReader.of(path("a.xlsx"), Sample.class), 1000);
    }

    @ParameterizedTest
    @ValueSource(ints = {40, 1000})
    void fromATable(int chunk) {
        jobs.execute(
                "create table t (id bigint primary key, first text, number numeric, ratio float8, moment timestamp, last text)");

        assertComesBack(
                JdbcWriter.insertInto("t"), JdbcCursorReader.of(Sample.class).table("t"), chunk);
    }
}
