package io.nightshift.jobs;

import static org.assertj.core.api.Assertions.assertThat;

import io.nightshift.explore.ExecutionSummary;
import io.nightshift.jobs.file.CsvReader;
import io.nightshift.jobs.file.XlsxWriter;
import io.nightshift.launch.JobRequest;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Rows around the data are told from it, and ordinary data is not taken for them. */
final class TitlesAndTotalsTest extends JobsTest {
    private static final String MEMBERS = "id,name,zip\n1,Member 1,007\n2,Member 2,008\n";

    private static JobRequest create(String csv) {
        return load(csv.replace("\\n", "\n")).with("create", true);
    }

    @ParameterizedTest
    @ValueSource(strings = {"Member list,March 2026,North", "Member list,,Printed by night", "Members,Sales,North"})
    void aTitleAsWideAsTheHeaderMakesNoTableAndIsPassedOverForOne(String title) {
        JobRequest request = create(title + "\n" + MEMBERS);
        assertThat(failure(request)).contains("in.csv line 1", "header-line=2");

        jobs.execute("create table t (id integer, name text, zip text)");
        ExecutionSummary execution = jobs.complete(request);

        assertThat(rows()).containsExactly("1|Member 1|007", "2|Member 2|008");
        assertThat(execution.step("load").notes()).containsEntry("title rows passed over", 1L);
    }

    @Test
    void theHeaderIsFoundForRecordsAndInEveryPartition() {
        Path file = file(
                "in.csv",
                "List,of,members,today\n"
                        + lines("id,name,amount,joined", 99, i -> i + ",Member " + i + ",1,2026-01-01"));
        assertThat(readAll(CsvReader.of(file, Member.class))).hasSize(99);

        jobs.execute("create table t (id integer, name text, amount numeric, joined date)");
        jobs.complete(load(file).with("partitions", 3));
        assertThat(rows()).hasSize(99);
    }

    @Test
    void theHeaderOfASheetIsFoundToo() {
        jobs.complete(writing(
                List.of(List.of("List", "March 2026"), List.of("id", "name"), List.of("1", "Member 1")).stream()
                        .map(cells -> new TreeMap<>(Map.of("a", cells.get(0), "b", cells.get(1))))
                        .toList(),
                9,
                () -> XlsxWriter.<Object>to(path("in.xlsx")).withoutHeader()));
        JobRequest request = load(path("in.xlsx")).with("create", true);
        assertThat(failure(request)).contains("in.xlsx row 1", "header-line=2");
        assertThat(failure(JobRequest.of("import-csv")
                        .with("input", path("in.xlsx"))
                        .with("table", "t")))
                .contains("import-xlsx");

        jobs.execute("create table t (id integer, name text)");
        jobs.complete(request);
        assertThat(rows()).containsExactly("1|Member 1");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "who,score\\nAlpha,absent\\nBeta,30\\nGamma,31",
                "who,Q1 2026,Q2 2026\\nAlpha,n/a,unknown\\nBeta,1,2\\nGamma,3,4",
                "column,kind\\nid,integer\\nname,text\\namount,numeric",
                "firm,land,amount\\nAlpha,NL,10\\nBeta,UK,20\\nTotal,FR,25",
                "firm,land,amount\\nAlpha,NL,10\\nTotal,,25\\nBeta,UK,20",
                "id,firm,amount\\n1,Alpha,10\\n2,Beta,20\\n3,Total,",
                "firm,id,amount\\nAlpha,1,10\\nBeta,2,20\\nTotal,3,40",
                "id,firm,city\\n1,Alpha,Rome\\n2,Beta,Oslo\\n3,Total,Paris",
                "firm,amount\\nTotal,31\\nAlpha,10\\nBeta,20",
                "who,plan,fee\\nAlpha,Basic,10\\nBeta,Plus,20\\nGamma,Total,25",
                "firm,amount\\nAlpha,5\\nTotal,5\\nSummer,10",
                "a,b,c\\n1,2,3\\n4,5,6\\n,7,8"
            })
    void ordinaryDataIsLoaded(String csv) {
        jobs.complete(create(csv));

        assertThat(rows()).hasSize(3);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Konto;Tag;Text;Betrag;Notiz\\nA;01.03.2026;x;1.234,56;\\nB;31.03.2026;y;-987,50;\\nSumme;;;247,06;",
                "firm,day,text,amount\\nA,2026-01-01,x,200\\nB,2026-01-02,y,47.06\\nTotal,,,247.06",
                "firm,day,text,amount\\nA,2026-01-01,x,200\\nB,2026-01-02,y,47.06\\nTOTAL:,,,€999",
                "firm,amount\\nA,200\\nB,47.06\\nTotal March,247.06",
                "firm,day,amount\\nA,2026-01-01,200\\nB,2026-01-02,47.06\\n,,247.06",
                "이름,금액\\nA,200\\nB,47\\n합계,247"
            })
    void aRowOfTotalsIsReportedUntilTheUserSaysWhatItIs(String csv) {
        JobRequest request = create(csv);
        assertThat(failure(request)).contains("in.csv line 4", "totals=skip", "totals=keep");

        ExecutionSummary skipped = jobs.complete(request.with("totals", "skip"));
        assertThat(rows()).hasSize(2);
        assertThat(skipped.step("load").notes()).containsEntry("rows of totals passed over", 1L);

        jobs.complete(request.with("totals", "keep").next());
        assertThat(rows()).hasSize(5);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "A,1,10|B,2,20|East Total,3,30|C,4,5|D,1,5|West Total,5,10|Grand Total,8,40",
                "A,1,10|B,2,20|Summe Januar,3,30|C,4,1|D,4,2|Februar Ergebnis,8,3|Gesamtergebnis,11,33",
                "A,1,10.33|B,2,20.33|North Total,3,30.66|C,4,5.00|South Total,4,5.00|Grand Total,7,35.66",
                "A,1,10|East Total,1,10|B,4,5|C,1,5|West Total,5,10|Grand Total,6,20",
                "A,0,10|B,0,20|2025 Total,0,30|C,0,5|D,0,6|2026 Total:,0,11",
                "A,1,10|B,5,20|X Total,6,30|East Total,6,30|C,4,5|Y Total,4,5|D,3,7|Z Total,3,7|West Total,7,12",
                "A,1.1,10.33|B,1.1,20.33|C,1.1,30.33|Total,3.4,61.00"
            })
    void labelledSumsAreFoundWhereverTheyStand(String body) {
        List<String> lines = List.of(body.split("\\|", -1));
        List<String> data = lines.stream().filter(line -> line.charAt(1) == ',').toList();

        ExecutionSummary execution = jobs.complete(
                create("name,qty,amount\n" + String.join("\n", lines)).with("totals", "skip"));

        assertThat(rows())
                .isEqualTo(data.stream().map(line -> line.replace(',', '|')).toList());
        assertThat(execution.step("load").notes())
                .containsEntry("rows of totals passed over", (long) lines.size() - data.size());
    }

    @Test
    void aLastRowWithALabelThatIsOffByMoreThanRoundingIsStoredAndNoted() {
        ExecutionSummary execution = jobs.complete(create("name,amount\nA,10.33\nB,20.33\nC,30.33\nTotal,61.02\n"));

        assertThat(rows()).hasSize(4);
        assertThat(execution.step("load").notes()).containsEntry("last rows with a totals label taken as data", 1L);
    }

    @Test
    void theMessageSaysWhyARowIsSuspected() {
        assertThat(failure(create("name,qty,amount\nA,1,10\nB,2,20\nTotal,7,\n")))
                .contains("line 4", "leaves out a value")
                .doesNotContain("sum of");
        assertThat(failure(create("name,qty,amount\nA,1,10\nB,2,20\nC,3,30\nTotal,6,91\n")))
                .contains("line 5", "at least one of its figures is the sum");
    }

    @Test
    void aRepeatedHeaderIsPassedOverAndCounted() {
        ExecutionSummary execution = jobs.complete(create(MEMBERS + MEMBERS + "\ufeff" + MEMBERS + "3,name,zip\n"));

        assertThat(rows()).hasSize(7).contains("3|name|zip");
        assertThat(execution.step("load").notes()).containsEntry("repeated headers passed over", 2L);
    }

    @Test
    void theOnlyColumnMayHoldItsOwnName() {
        jobs.complete(create("word\nword\nother\n"));

        assertThat(rows()).containsExactlyInAnyOrder("word", "other");
    }

    @ParameterizedTest
    @CsvSource({"skip, A|1.5", "keep, 0|A|1.5"})
    void theAdviceForAColumnWithoutANameWorks(String choice, String stored) {
        JobRequest request = create(",name,amount\n0,A,1.5\n1,B,2.5\n");
        assertThat(failure(request)).contains("line 2", "unnamed-columns=" + choice);

        jobs.complete(request.with("unnamed-columns", choice));

        assertThat(rows()).hasSize(2).startsWith(stored);
    }

    @ParameterizedTest
    @ValueSource(strings = {"Population by region", "Population", "Population,,,"})
    void yearsBelowATitleAreNames(String title) {
        jobs.complete(create(title + "\nRegion,2024,2025,2026\nNorth,10,11,12\nSouth,20,21,22\n"));

        assertThat(jobs.query("select \"2025\" from t")).containsExactly("11", "21");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "E,Pen,10|E,Ink,20|E,Subtotal,30|W,Pen,5|W,Ink,7|W,Subtotal,12|All,Total,42",
                "E,Pen,10|E,Ink,20|W,Pen,5|W,Ink,7|All,Total,42",
                "E,Pen,10|E,Ink,20|,,30|W,Pen,5|W,Ink,7|,,12|,,42",
                "Total,,42|E,Pen,10|E,Ink,20|W,Pen,5|W,Ink,7"
            })
    void totalsAreFoundWithTheLabelSecondOrMissingAndOnTop(String body) {
        JobRequest request = create("region,item,amount\n" + body.replace('|', '\n'));
        assertThat(failure(request)).contains("may be a total");

        jobs.complete(request.with("totals", "skip"));

        assertThat(rows()).containsExactly("E|Pen|10", "E|Ink|20", "W|Pen|5", "W|Ink|7");
    }

    @Test
    void rowsThatMayBeFootnotesOrPageNumbersAreCountedWhereTheyAreStored() {
        ExecutionSummary execution = jobs.complete(create(MEMBERS + "Page 1 of 1,,\n"));

        assertThat(rows()).hasSize(3);
        assertThat(execution.step("load").notes()).containsEntry("rows with only a first cell, such as footnotes", 1L);
    }

    @Test
    void subtotalsAreFoundBetweenTheRows() {
        jobs.complete(create("a,b,n\nA,x,10\nB,x,20\nSubtotal,,30\nC,y,7\nSubtotal,,7\nGrand total,,37\n")
                .with("totals", "skip"));

        assertThat(rows()).containsExactly("A|x|10", "B|x|20", "C|y|7");
    }
}
