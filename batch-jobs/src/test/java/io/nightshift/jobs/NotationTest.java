package io.nightshift.jobs;

import static org.assertj.core.api.Assertions.assertThat;

import io.nightshift.explore.Reject;
import io.nightshift.launch.JobRequest;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A value with two readings is read as its source proves, or not at all. */
final class NotationTest extends JobsTest {
    @BeforeEach
    void createTable() {
        jobs.execute("create table t (id integer, d date, amt numeric)");
    }

    /** The first reject, as an exported file has it. */
    private static String reject(JobRequest request) {
        Reject reject =
                jobs.rejects(jobs.complete(request.with("skip-limit", 1))).get(0);
        return reject.header() + "\n" + reject.content() + "\n";
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            id;d;amt\\nx;03/04/2026;1.500\\n2;31/01/2026;12,5   | 2026-04-03 | 1500
            id;d;amt\\nx;03/04/2026;1.500\\n2;01/31/2026;12.5   | 2026-03-04 | 1.5
            id,d,amt\\nx,2026-04-03,1.500\\n2,,"1.234,5"        | 2026-04-03 | 1500
            id,d,amt\\nx,2026-04-03,1.500\\n2,,12.5             | 2026-04-03 | 1.5
            """)
    void aCorrectedRejectReadsAsItsSourceWould(String csv, String date, String amount) {
        String rejects = reject(load(csv.replace("\\n", "\n")));

        jobs.complete(load(file("r.csv", rejects.replace("\nx", "\n1"))));

        assertThat(rows()).startsWith("1|" + date + "|" + amount);
    }

    @Test
    void aRejectKeepsTheGivenParametersThroughASpreadsheet() {
        String rejects =
                reject(load("id,d,amt\nx,26.04.03,1.500\n").with("decimal", ",").with("date-format", "yy.MM.dd"));

        jobs.complete(load(file(
                "r.csv", "\ufeff\"" + rejects.replaceFirst("\n", "\",,\r\n").replace("\nx", "\n1"))));

        assertThat(rows()).containsExactly("1|2026-04-03|1500");
    }

    @Test
    void aRejectOfJsonLinesKeepsItsNotation() {
        String rejects =
                reject(load(file("a.jsonl", "{\"id\":\"x\",\"amt\":\"1.500\"}\n{\"id\":2,\"amt\":\"1.234,5\"}\n")));

        jobs.complete(load(file("r.jsonl", rejects.replace("\"x\"", "1"))));

        assertThat(rows()).startsWith("1|null|1500");
    }

    @Test
    void whatTheSourceLeftOpenIsAskedForAndNotTakenFromTheRejects() {
        String rejects = reject(load("id,d,amt\n1,,\"12,50\"\nx,,1.500\n"));
        JobRequest again = load(file("r.csv", rejects.replace("\nx", "\n2") + "3,,0.5\n"));

        assertThat(failure(again)).contains("r.csv line 3", "decimal=");

        jobs.complete(again.with("decimal", ",").with("skip-limit", 1));
        assertThat(rows()).contains("2|null|1500");
    }

    @Test
    void theRejectsOfAStandardFileArePlainCsv() {
        assertThat(reject(load("id,d,amt\n1,2026-01-01,1.5\nx,2026-01-01,1.500\n")))
                .isEqualTo("id,d,amt\nx,2026-01-01,1.500\n");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            id;d;amt\\n1;;1.500\\n2;;2.000\\n3;x;12.5       | decimal=
            id;d;amt\\n1;;1.500\\n2.5;;2                    | decimal=
            id;d;amt\\n1;;1.500\\n9;;12.5                   | decimal=
            id,d,amt\\n1,,1.500\\n2,x,"12,5"                | decimal=
            id,d,amt\\n1,03/04/2026,\\nx,01/31/2026,        | date-format=
            id,d,amt\\n1,03/04/2026,\\n2,30/02/2026,        | date-format=
            """)
    void aBadOrIgnoredRowProvesNothing(String csv, String parameter) {
        JobRequest request =
                load(csv.replace("\\n", "\n")).with("skip-limit", 9).with("ignore-lines", "9;");

        assertThat(failure(request)).contains("line 2", parameter);
        assertThat(rows()).isEmpty();
    }

    @Test
    void theSummarySaysWhatWasChosenOnlyWhenItMattered() {
        assertThat(jobs.complete(load("id;d;amt\n1;03/04/2026;1.500\n2;31/01/2026;12,5\n"))
                        .step("load")
                        .notes()
                        .keySet())
                .satisfiesExactlyInAnyOrder(
                        note -> assertThat(note).contains("decimal comma", "1.500 is 1500"),
                        note -> assertThat(note).contains("day first"));
        assertThat(jobs.complete(load(file("b.csv", "id;d;amt\n2;31/01/2026;12,5\n")))
                        .step("load")
                        .notes())
                .isEmpty();
    }

    @Test
    void aDecimalCommaInOneFileOfAPatternCastsDoubtOnTheOthers() {
        file("in/a.csv", "id,amt\n1,1.500\n");
        file("in/b.csv", "ID,Amt\n2,\"12,50\"\n");
        JobRequest request = load(path("in/*.csv"));
        assertThat(failure(request)).contains("a.csv line 2", "another file", "decimal=");

        edit(path("in/b.csv"), "12,50", "12");
        jobs.complete(request);
        assertThat(rows()).startsWith("1|null|1.5");
    }

    @Test
    void aDateThatDoesNotExistIsNotBlamedOnItsFormat() {
        assertThat(failure(load("d\n30/02/2026\n")))
                .contains("exist", "FEBRUARY 30")
                .doesNotContain("such as");
    }
}
