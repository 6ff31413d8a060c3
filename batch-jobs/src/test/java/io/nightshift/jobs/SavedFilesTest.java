package io.nightshift.jobs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.nightshift.explore.ExecutionSummary;
import io.nightshift.explore.Reject;
import io.nightshift.launch.JobRequest;
import io.nightshift.launch.LaunchResult;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Files as people and spreadsheets save them give the clean file's table, or a message that names the cause. */
final class SavedFilesTest extends JobsTest {
    private static final String CLEAN = """
            id,full_name,amount,joined
            1,Member 1,1234.5,2026-01-31
            2,"Mémber, 2",12.5,2026-04-03
            3,007,1234,2026-02-02
            """;
    private static final String SEMICOLONS = CLEAN.replace(',', ';').replace("; 2", ", 2");
    private static final List<String> TABLE =
            List.of("1|Member 1|1234.5|2026-01-31", "2|Mémber, 2|12.5|2026-04-03", "3|007|1234|2026-02-02");

    @BeforeEach
    void createTable() {
        jobs.execute("create table t (id integer, full_name text, amount numeric, joined date)");
    }

    private static String dates(String first, String second, String third) {
        return CLEAN.replace("2026-01-31", first).replace("2026-04-03", second).replace("2026-02-02", third);
    }

    static Stream<org.junit.jupiter.api.Named<String>> sameTable() {
        var files = new LinkedHashMap<String, String>();
        files.put("clean", CLEAN);
        files.put("byte order mark and CRLF", "\ufeff" + CLEAN.replace("\n", "\r\n"));
        files.put("CR", CLEAN.replace("\n", "\r"));
        files.put("no last line end", CLEAN.strip());
        files.put("semicolons", SEMICOLONS);
        files.put("tabs", SEMICOLONS.replace(';', '\t'));
        files.put("bars", SEMICOLONS.replace(';', '|'));
        files.put("a space after each separator", SEMICOLONS.replace(";", ", "));
        files.put("Excel's hint", "sep=;\n" + SEMICOLONS);
        files.put("all quoted", SEMICOLONS.replace("\"", "").replaceAll("[^;\n]+", "\"$0\"") + "\"\";\"\";\"\";\"\"\n");
        files.put("other names", CLEAN.replace("id,full_name,amount", "ID ,Full Name, Amount:"));
        files.put("empty rows", "\n" + CLEAN.replace("\n2,", "\n\n,,,\n  \n2,") + ",,,\n\n");
        files.put("an empty column", CLEAN.replace("\n", ",\n"));
        files.put(
                "a separator after each row but the header",
                CLEAN.replace("\n", ",\n").replace("joined,", "joined"));
        files.put("a title", "Members of 2026\n" + CLEAN);
        files.put("a title of one word", "Members\n" + CLEAN);
        files.put("padded titles", ",,,\nMembers,,,\n" + CLEAN);
        files.put("details", "Exported;2026-05-01;by night\nRows;3\n\n" + SEMICOLONS);
        files.put("details as wide as the table", "Account:;A1;Bank:;B2\nFrom:;March;To:;May\n\n" + SEMICOLONS);
        files.put("decimal commas", SEMICOLONS.replace(".5", ",5"));
        files.put("thousands commas", CLEAN.replace("1234.5", "\"1,234.5\"").replace("1234,", "\"1,234\","));
        files.put("thousands points", SEMICOLONS.replace("1234", "1.234").replace(".5", ",5"));
        files.put("thousands spaces", SEMICOLONS.replace("1234", "1\u00a0234").replace(".5", ",5"));
        files.put("exponents and 1.0", CLEAN.replace("1234.5", "1.2345E+3").replace("\n1,", "\n1.0,"));
        files.put("day first", dates("31/01/2026", "03/04/2026", "2/2/2026"));
        files.put("month first", dates("1/31/2026", "4/3/2026", "2/2/2026 12:00 AM"));
        files.put("points in dates", dates("31.01.2026", "3.4.2026", "2026. 2. 2."));
        files.put("month names", dates("31 Jan 2026", "\"April 3, 2026\"", "02-FEB-2026"));
        files.put("year first", dates("2026/01/31", "20260403", "2026년 2월 2일"));
        return files.entrySet().stream().map(file -> org.junit.jupiter.api.Named.of(file.getKey(), file.getValue()));
    }

    @ParameterizedTest
    @MethodSource
    void sameTable(String csv) {
        jobs.complete(load(csv));

        assertThat(rows()).isEqualTo(TABLE);
    }

    @Test
    void theSummaryCountsWhatWasPassedOver() {
        ExecutionSummary execution = jobs.complete(load("Members of 2026\n\n" + CLEAN + "\n,,,\n"));

        assertThat(execution.step("load").notes())
                .isEqualTo(Map.of("title rows passed over", 1L, "empty rows passed over", 2L));
    }

    @Test
    void aTotalsRowIsReportedUntilItIsIgnored() {
        JobRequest request = load(CLEAN + "Total,,2481,\n");
        assertThat(failure(request)).contains("line 5", "\"Total,,2481,\"");

        ExecutionSummary execution = jobs.complete(request.with("ignore-lines", "Total,"));

        assertThat(rows()).isEqualTo(TABLE);
        assertThat(execution.step("load").notes()).isEqualTo(Map.of("lines ignored", 1L));
    }

    @Test
    void readsGzipAndAGivenEncoding() throws IOException {
        try (var out = new GZIPOutputStream(Files.newOutputStream(path("in.csv.gz")))) {
            out.write(CLEAN.getBytes(StandardCharsets.UTF_16));
        }
        assertThat(failure(load(path("in.csv.gz")))).contains("line 1", "encoding=");

        jobs.complete(load(path("in.csv.gz")).with("encoding", "UTF-16"));

        assertThat(rows()).isEqualTo(TABLE);
    }

    @Test
    void aFileWithoutAHeaderFillsTheColumnsInOrderOrAsNamed() {
        jobs.complete(load(CLEAN.substring(CLEAN.indexOf('\n') + 1)).with("header", false));
        jobs.complete(load(file("b.csv", "5,4\n")).with("header", false).with("columns", "amount,id"));

        assertThat(rows()).containsAll(TABLE).endsWith("4|null|5|null");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            joined | 03/04/2026 | date-format | MM/dd/yyyy | 2026-03-04
            joined | 31/01/26   | date-format | dd/MM/yy   | 2026-01-31
            amount | "1,234"    | decimal     | ,          | 1.234
            amount | "1,234"    | decimal     | .          | 1234
            id     | "1,234"    | decimal     | .          | 1234
            """)
    void anAmbiguousValueStopsTheJobUntilItsParameterIsGiven(
            String column, String value, String parameter, String setting, String stored) {
        JobRequest request = load(lines("full_name," + column, 3, i -> i + "," + (i == 3 ? value : "")))
                .with("chunk", 2)
                .with("skip-limit", 9);

        assertThat(failure(request)).contains("in.csv line 4", "column '" + column + "'", parameter + "=");
        assertThat(rows()).hasSize(2);

        jobs.complete(request.with(parameter, setting));
        assertThat(jobs.query("select " + column + " from t where full_name = '3'"))
                .containsExactly(stored);
    }

    @Test
    void evidenceFarAheadSettlesAValueAndARestartKeepsWhatItSettled() {
        JobRequest request = load(lines("id,joined", 500, i -> i + (i == 500 ? ",31/01/2026" : ",03/04/2026")))
                .with("chunk", 100);
        jobs.failAtItem(250);
        failure(request);
        edit(path("in.csv"), "31/01/2026", "03/04/2026");

        assertThat(failure(request.with("date-format", "MM/dd/yyyy"))).contains("would read differently");
        jobs.complete(request);

        assertThat(jobs.query("select joined, count(*) from t group by joined")).containsExactly("2026-04-03|500");
    }

    @Test
    void contradictoryEvidenceSettlesNothing() {
        assertThat(failure(load("joined\n31/01/2026\n03/04/2026\n01/31/2026\n")))
                .contains("line 3", "date-format=");
    }

    @Test
    void threeDecimalsAreDecimalsInAStandardFileAndDoubtedInOthers() {
        jobs.complete(load("id,amount\n1,1.234\n"));
        assertThat(rows()).containsExactly("1|null|1.234|null");

        assertThat(failure(load(file("b.csv", "id;amount\n2;1.234\n")))).contains("decimal=");
        assertThat(failure(load(file("c.csv", "amount,id\n1.234,2\n\"1,5\",3\n"))))
                .contains("decimal=");

        jobs.complete(load(file("d.csv", "id;full_name\n1.234;a\n19.582;b\n")));
        assertThat(jobs.query("select id from t order by id")).containsExactly("1", "1234", "19582");
    }

    @Test
    void aColumnOfCountsShowsItsThousandsAndFootnotesAreReported() {
        String csv = "full_name,id,amount\nA,1,\"19,582\"\nB,2,\"2,420\"\nC,3,472\nNote: counted twice,, \n";

        ExecutionSummary execution = jobs.complete(load(csv).with("skip-limit", 1));

        assertThat(jobs.query("select amount from t order by id")).containsExactly("19582", "2420", "472");
        assertThat(jobs.rejects(execution))
                .singleElement()
                .extracting(Reject::cause)
                .asString()
                .contains("footnote");
    }

    @Test
    void anUnknownColumnIsNotDroppedUnasked() {
        JobRequest request = load("id,remark\n1,x\n");
        assertThat(failure(request)).contains("in.csv line 1", "\"remark\"", "ignore-columns=remark");

        jobs.complete(request.with("ignore-columns", "remark"));
        assertThat(rows()).hasSize(1);
    }

    @Test
    void oneColumnMayHoldOtherSeparators() {
        jobs.complete(load("full_name\nred;blue\ngreen;grey\n"));

        assertThat(jobs.query("select full_name from t")).containsExactly("red;blue", "green;grey");
    }

    @Test
    void noTableIsMadeFromATitle() {
        JobRequest request =
                load("Members, all, 2026\n" + CLEAN).with("table", "made").with("create", true);
        assertThat(failure(request)).contains("in.csv line 1", "header-line=");

        jobs.complete(request.with("header-line", 2));
        assertThat(jobs.query("select id from made")).hasSize(3);
    }

    @Test
    void aRowAboveTheHeaderThatLooksLikeDataIsNotTakenForATitle() {
        JobRequest request = load("9,Member 9,1,2026-01-01\n" + CLEAN);
        assertThat(failure(request)).contains("header-line=");

        jobs.complete(request.with("header-line", 2));
        assertThat(rows()).isEqualTo(TABLE);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ''                   | the file is empty
            id,id\\n1,2          | two columns are named 'id'
            id,a;b\\n1,2;3       | separator=
            id\\n1\\n\\n2        | empty-rows=
            id,,amount\\n1,x,2   | has no name in the header
            """)
    void refusesWithTheCause(String csv, String cause) {
        assertThat(failure(load(csv.replace("\\n", "\n")))).contains("in.csv", cause);
    }

    @Test
    void badParametersAreRefusedBeforeAnythingIsStored() {
        Map.of("encoding", "utf-9", "separator", "ab", "date-format", "dd/mm/yyyy", "input", path("im.csv"))
                .forEach((name, value) -> assertThat(jobs.launch(load(CLEAN).with(name, value)))
                        .isInstanceOfSatisfying(
                                LaunchResult.Refused.class,
                                refused -> assertThat(refused.message()).contains(value.toString())));
    }

    @Test
    void inputPastALimitIsRefused() throws IOException {
        assertThat(failure(load(file("wide.csv", "a,".repeat(20_000))))).contains("16384 columns");
        assertThat(failure(load(file("deep.jsonl", "{\"id\":" + "[".repeat(300)))))
                .contains("line 1", "nesting depth");
        try (var out = new GZIPOutputStream(Files.newOutputStream(path("big.csv.gz")))) {
            out.write(lines("id", 100_000, i -> "1").getBytes(UTF_8));
        }
        assertThat(failure(load(path("big.csv.gz")).with("max-unpacked-size", 50_000)))
                .contains("max-unpacked-size");
    }

    @Test
    void anUnclosedQuoteInAHugeFileIsRefusedUnderASmallHeap() throws Exception {
        Path huge = file("huge.csv", "id,full_name\n1,\"open\n" + "한\n".repeat(4_100_000));
        try (var sparse = new RandomAccessFile(huge.toFile(), "rw")) {
            sparse.setLength(1L << 30);
        }

        String output = Child.run(jobs.url(), "import-csv", "input=" + huge, "table=t");

        assertThat(output).contains("huge.csv line 2", "8000000 characters", "never closed");
    }

    @Test
    void manyFilesAreReadInOrderAndAChangedOneIsNamed() {
        IntStream.range(0, 4)
                .forEach(n -> file("in/" + n + ".csv", lines(n == 2 ? "ID" : "id", 5, i -> "" + (5 * n + i))));
        JobRequest request = load(path("in/*.csv")).with("chunk", 3);
        jobs.failAtItem(20);
        failure(request);

        edit(path("in/1.csv"), "7", "77");
        assertThat(failure(request)).contains(path("in/1.csv").toString());

        edit(path("in/1.csv"), "77", "7");
        jobs.complete(request);
        ImportTest.assertMembers(20);
    }

    @Test
    void aCompletedImportNoticesThatItsFileHasChanged() {
        jobs.complete(load(CLEAN));

        assertThat(jobs.launch(load(CLEAN + "4,New,1,2026-01-01\n"))).isInstanceOf(LaunchResult.Refused.class);
    }

    @Test
    void longRowsAndManyFilesLoadUnderASmallHeap() throws Exception {
        String text = "한글 text ".repeat(4000);
        file("in/long.csv", lines("id,full_name", 1100, i -> i + "," + text));
        IntStream.rangeClosed(1101, 3100).forEach(i -> file("in/" + i + ".csv", "id\n" + i + "\n"));

        assertThat(Child.run(jobs.url(), "import-csv", "input=" + path("in/*.csv"), "table=t", "chunk=2000"))
                .contains("COMPLETED");
        assertThat(jobs.query("select count(distinct id), min(length(full_name)) from t"))
                .containsExactly("3100|32000");
    }
}
