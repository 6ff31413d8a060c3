package io.nightshift.jobs.file;

import static org.assertj.core.api.Assertions.assertThat;

import io.nightshift.explore.ExecutionSummary;
import io.nightshift.explore.Reject;
import io.nightshift.item.CompositeItemWriter;
import io.nightshift.job.StepBuilder;
import io.nightshift.jobs.JobsTest;
import io.nightshift.jobs.Member;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;
import org.dhatim.fastexcel.reader.CellType;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import org.junit.jupiter.api.Test;

/** What is particular to each format, and mapping to records, beans and maps. */
final class FormatsTest extends JobsTest {
    enum Tier {
        GOLD,
        NEW_MEMBER
    }

    record Line(String sku, int count) {}

    record Order(long id, Tier tier, List<Line> lines, Map<String, BigDecimal> totals) {}

    record Payment(String name, long amount) {}

    static final class Bean {
        private String fullName;
        private int visits = -1;
        Instant seen;

        public void setFullName(String name) {
            fullName = name.toUpperCase(Locale.ROOT);
        }
    }

    private static final Order ORDER = new Order(
            1,
            Tier.NEW_MEMBER,
            List.of(new Line("007", 2), new Line("b", 3)),
            Map.of("net", new BigDecimal("12345678901234567.10")));

    @Test
    void beansAreFilledThroughSettersAndFields() {
        Path file = file("in.csv", "Full Name,SEEN,other\nmember 1,2026-01-31T22:00:00+01:00,x\n");

        Bean bean = readAll(CsvReader.of(file, Bean.class)).get(0);

        assertThat(List.of(bean.fullName, bean.visits, bean.seen))
                .containsExactly("MEMBER 1", -1, Instant.parse("2026-01-31T21:00:00Z"));
    }

    @Test
    void aMisspeltColumnIsNamed() {
        assertThat(readFailure(CsvReader.of(file("in.csv", "name,amuont\na,1\n"), Payment.class)))
                .contains("no column for 'amount'", "Did you mean 'amuont'?");
    }

    @Test
    void mapsCanBeChangedOnTheirWay() {
        jobs.complete(request(new StepBuilder("change")
                .chunk(5)
                .reader(CsvReader.of(file("in.csv", "a,b,c\n1,2,3\n")))
                .processor(map -> {
                    map.put("d", map.remove("a"));
                    map.put("b", null);
                    return map;
                })
                .writer(CsvWriter.to(path("out.csv")))
                .build()));

        assertThat(read(path("out.csv"))).isEqualTo("b,c,d\n,3,1\n");
    }

    @Test
    void nestedValuesSurviveJsonXmlAndCsv() {
        jobs.complete(writing(
                List.of(ORDER),
                1,
                () -> new CompositeItemWriter<Order>(List.of(
                        JsonWriter.lines(path("o.jsonl")),
                        XmlWriter.to(path("o.xml"), "orders", "order"),
                        CsvWriter.to(path("o.csv"))))));

        assertThat(read(path("o.jsonl"))).isEqualTo("""
                {"id":1,"tier":"NEW_MEMBER","lines":[{"sku":"007","count":2},{"sku":"b","count":3}],"totals":{"net":12345678901234567.10}}
                """);
        assertThat(readAll(JsonReader.of(path("o.jsonl"), Order.class))).containsExactly(ORDER);
        assertThat(readAll(XmlReader.of(path("o.xml"), Order.class))).containsExactly(ORDER);
        assertThat(readAll(CsvReader.of(path("o.csv"), Order.class))).containsExactly(ORDER);
    }

    @Test
    void jsonLinesMayDifferInKeysAndABadOneIsRejected() {
        Path file = file("in.jsonl", """
                \ufeff{"id": 1, "a:b": {"c": [1.10]}}

                {"late": "007", "id": 2}
                {"id": 3,}
                {"id": 4, "id": 5}
                """);

        ExecutionSummary execution =
                jobs.complete(load(file).with("create", true).with("skip-limit", 2));

        assertThat(rows()).containsExactly("1|{\"c\":[1.10]}|null", "2|null|007");
        assertThat(jobs.rejects(execution))
                .extracting(Reject::position)
                .containsExactly("in.jsonl line 4", "in.jsonl line 5");
    }

    @Test
    void aKeyThatIsLeftOutTakesTheColumnsDefault() {
        jobs.execute("create table t (id integer, status text default 'NEW')");

        jobs.complete(load(file("in.jsonl", "[{\"id\": 1},\n {\"id\": 2, \"status\": null}]")));

        assertThat(rows()).containsExactly("1|NEW", "2|null");
    }

    @Test
    void aJsonArrayThatIsCutShortFails() {
        assertThat(readFailure(JsonReader.of(file("in.json", "[{\"id\": 1},\n{\"id\": 2}"))))
                .contains("in.json line 2", "not valid JSON");
    }

    @Test
    void noTableIsMadeFromHalfAFile() {
        assertThat(failure(load(file("in.jsonl", "[{\"id\": 1}, {")).with("create", true)))
                .contains("not valid JSON");

        jobs.complete(load(file("in.jsonl", "[{\"id\": 1}, {\"late\": 2}]")).with("create", true));
        assertThat(rows()).containsExactly("null|2", "1|null");
    }

    @Test
    void xmlTakesAttributesAndItsDeclaredEncoding() {
        Path file = file("in.xml", """
                <?xml version="1.0" encoding="ISO-8859-1"?>
                <x:batch xmlns:x="urn:x"><head/><all><x:pay amount="5"><name><![CDATA[é&]]></name></x:pay></all></x:batch>
                """.getBytes(StandardCharsets.ISO_8859_1));

        assertThat(readAll(XmlReader.of(file, Payment.class).element("pay"))).containsExactly(new Payment("é&", 5));
        assertThat(readFailure(XmlReader.of(file).element("pays"))).contains("Did you mean 'pay'?");
    }

    @Test
    void xmlReadsNoEntityFromAnotherFile() {
        Path other = file("other.txt", "other text");
        Path file = file(
                "in.xml", "<!DOCTYPE a [<!ENTITY e SYSTEM \"" + other.toUri() + "\">]><a><b><name>&e;</name></b></a>");

        assertThat(readFailure(XmlReader.of(file))).contains("not valid XML").doesNotContain("other text");
    }

    @Test
    void byteWidthsFindTheAmountAfterKoreanTextAndAWrongCharsetIsAnError() {
        Charset korean = Charset.forName("x-windows-949");
        Path file = file("in.txt", "똠회원    0001200\n".getBytes(korean));
        Supplier<FixedWidthReader<Payment>> reader =
                () -> FixedWidthReader.of(file, "name:10, amount:7", Payment.class);

        assertThat(readAll(reader.get().inBytes().encoding(korean))).containsExactly(new Payment("똠회원", 1200));
        assertThat(readFailure(reader.get().inBytes())).contains("in.txt line 1", "not valid UTF-8", "encoding=");
        assertThat(readFailure(reader.get().encoding(korean))).contains("a line of 17 characters, found 14");
    }

    @Test
    void fixedWidthKeepsLeadingZerosAndPadsShortLinesOnRequest() {
        Path file = file("in.txt", "007xx+40.5\n008\n");

        assertThat(readAll(FixedWidthReader.of(file, "code:3, at:6-10").padShortLines()))
                .hasToString("[{code=007, at=+40.5}, {code=008, at=null}]");
    }

    private static Path workbook(Consumer<Workbook> content) throws IOException {
        try (OutputStream out = Files.newOutputStream(path("in.xlsx"));
                var workbook = new Workbook(out, "test", "1.0")) {
            content.accept(workbook);
        }
        return path("in.xlsx");
    }

    @Test
    void readsAWorkbookAsASpreadsheetSavesIt() throws IOException {
        jobs.execute("create table t (code text, amount numeric(8,2), day date, ok boolean)");
        Path file = workbook(workbook -> {
            workbook.newWorksheet("Empty");
            Worksheet sheet = workbook.newWorksheet("Data");
            sheet.value(0, 1, "Members");
            List<String> names = List.of("Code", "Amount", "Day", "OK");
            names.forEach(name -> sheet.value(2, 1 + names.indexOf(name), name));
            sheet.value(3, 1, 7);
            sheet.style(3, 1).format("000").set();
            sheet.value(3, 2, new BigDecimal("1234.5599999999999"));
            sheet.value(3, 3, LocalDate.of(2026, 4, 3));
            sheet.style(3, 3).format("dd/mm/yyyy").set();
            sheet.value(3, 4, true);
            sheet.value(5, 1, "008");
            sheet.value(5, 2, "12,5");
            sheet.value(6, 1, "009");
            sheet.formula(6, 2, "1/0");
        });

        ExecutionSummary execution = jobs.complete(load(file).with("skip-limit", 1));

        assertThat(rows()).containsExactly("007|1234.56|2026-04-03|1", "008|12.5|null|null");
        assertThat(jobs.rejects(execution))
                .singleElement()
                .extracting(Reject::cause)
                .asString()
                .contains("cell C7");
    }

    @Test
    void severalSheetsNeedAChoice() throws IOException {
        Path file = workbook(workbook -> Stream.of("One", "Two").forEach(name -> {
            Worksheet sheet = workbook.newWorksheet(name);
            sheet.value(0, 0, "name");
            sheet.value(1, 0, name);
        }));

        assertThat(readFailure(XlsxReader.of(file))).contains("One, Two", "sheet=");
        assertThat(readAll(XlsxReader.of(file, String.class).sheet("two"))).containsExactly("Two");
        assertThat(readFailure(XlsxReader.of(file("text.xlsx", "id\n1\n")))).contains("not an xlsx workbook");
    }

    @Test
    void sharedStringsBeyondMemoryAreReadFromDisk() throws IOException {
        List<String> texts =
                IntStream.range(0, 300).mapToObj(i -> i + "한".repeat(20_000)).toList();
        Path file = workbook(workbook -> {
            Worksheet sheet = workbook.newWorksheet("Data");
            IntStream.range(0, texts.size()).forEach(i -> sheet.value(i, 0, texts.get(i)));
        });

        assertThat(readAll(XlsxReader.of(file, String.class).withoutHeader()).equals(texts))
                .isTrue();
    }

    @Test
    void anotherReaderFindsTypedCellsAndNoFormula() throws IOException {
        var member = new Member(1, "=1+1", new BigDecimal("12.50"), LocalDate.of(2026, 4, 3));
        jobs.complete(writing(List.of(member), 1, () -> XlsxWriter.to(path("out.xlsx"))));

        try (var workbook = new ReadableWorkbook(path("out.xlsx").toFile())) {
            var row = workbook.getFirstSheet().read().get(1);
            assertThat(row.getCell(1).getType()).isEqualTo(CellType.STRING);
            assertThat(row.getCell(1).asString()).isEqualTo("=1+1");
            assertThat(row.getCell(2).asNumber()).isEqualTo(member.amount());
            assertThat(row.getCell(3).asDate().toLocalDate()).isEqualTo(member.joined());
        }
    }

    @Test
    void aChildThatRepeatsInOneItemIsAListInAll() {
        Path file = file("in.xml", "<r><i><n>1</n><tag>a</tag></i><i><n>2</n><tag>b</tag><tag>c</tag></i></r>");

        assertThat(readAll(XmlReader.of(file)))
                .containsExactly(Map.of("n", "1", "tag", List.of("a")), Map.of("n", "2", "tag", List.of("b", "c")));
        assertThat(readAll(XmlReader.of(file).lists("n", "i/tag")).get(0))
                .isEqualTo(Map.of("n", List.of("1"), "tag", List.of("a")));
    }
}
