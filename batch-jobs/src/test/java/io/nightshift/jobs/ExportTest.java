package io.nightshift.jobs;

import static org.assertj.core.api.Assertions.assertThat;

import io.nightshift.explore.ExecutionSummary;
import io.nightshift.launch.JobRequest;
import io.nightshift.testkit.Database;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The export jobs, and importing what they write, on each database. */
abstract class ExportTest extends JobsTest {
    static JobRequest export(String name) {
        return JobRequest.of("export-" + name.replaceAll(".*\\.(csv|jsonl|xlsx).*", "$1"))
                .with("output", path(name));
    }

    private static void numbers(String definition, int count) {
        jobs.execute("create table t (" + definition + "); insert into t values "
                + IntStream.range(0, count)
                        .mapToObj(i -> "(" + (count - i) + ")")
                        .collect(Collectors.joining(",")));
    }

    @Test
    void writesRowsInKeyOrderWithMinimalQuoting() {
        jobs.execute("create table t (name text, id integer primary key);"
                + " insert into t values ('a,\"b\"', 3), ('', 2), (null, 1), ('#x', 4)");

        jobs.complete(export("out.csv").with("table", "t"));

        assertThat(read(path("out.csv"))).isEqualTo("name,id\n,1\n\"\",2\n\"a,\"\"b\"\"\",3\n#x,4\n");
        assertThat(files()).containsExactly("out.csv");
    }

    @ParameterizedTest
    @ValueSource(strings = {"out.csv", "out.csv.gz", "out.jsonl", "out.xlsx"})
    void exportThenImportGivesTheSameTable(String name) {
        boolean postgres = database() == Database.POSTGRESQL;
        String columns = " (id bigint primary key, name text, amount numeric(24,3), ratio double precision, ok boolean,"
                + " day date, at timestamp, uid uuid, doc jsonb, data "
                + (postgres ? "bytea, zoned timestamptz, tags text[])" : "blob)");
        jobs.execute("create table source" + columns + "; create table t" + columns + ";"
                + "insert into source (id, name) values (1, null), (2, ''), (3, ' 007 '), (4, 'a\r\n\"한\",😀_x0041_\1'), (5, 'NULL');"
                + "insert into source (id, amount, ratio, ok, day, at, uid, doc, data) values"
                + " (9007199254740993, 1.234, 0.30000000000000004, true, '2026-04-03', '2026-01-31 22:00:01.123456',"
                + " '123e4567-e89b-12d3-a456-426614174000', '{\"a\":[1.50,\"x\"]}', "
                + (postgres ? "'\\x00ff')," : "x'00ff'),")
                + " (-7, -1000, 1e-300, false, '1850-01-01', '2026-01-31 00:00:00', null, '\"text\"', null)");
        if (postgres) {
            jobs.execute("insert into source (id, amount, ratio, day, zoned, tags) values"
                    + " (8, 123456789012345678901.234, 'NaN', '0044-03-15 BC', '2026-01-31 22:00:00+09', '{\"a,b\",NULL}'),"
                    + " (9, 'NaN', '-Infinity', 'infinity', '-infinity', '{}')");
        }

        jobs.complete(export(name).with("table", "source"));
        jobs.complete(load(path(name)));

        assertThat(rows()).isEqualTo(jobs.query("select * from source order by 1"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"out.csv", "out.xlsx"})
    void aRowOfOnlyNullIsCountedAndComesBackWhenKept(String name) {
        jobs.execute("create table source (a text, b text); create table t (a text, b text);"
                + " insert into source values (null, null), ('', '')");

        assertThat(jobs.complete(export(name).with("table", "source"))
                        .step("export")
                        .notes()
                        .values())
                .containsExactly(1L);
        jobs.complete(load(path(name)).with("empty-rows", "keep"));

        assertThat(rows()).containsExactlyInAnyOrder("null|null", "|");
    }

    @Test
    void guardsAndCountsFormulasButNotNumbersOrPhoneNumbers() {
        jobs.execute(
                "create table t (id integer primary key, v text); insert into t values (-1, '=1+1'), (2, '@SUM(A1)'),"
                        + " (3, ' -A1'), (4, '-12.5'), (5, '+1 (555) 010-0199'), (6, 'a=b')");

        ExecutionSummary execution = jobs.complete(export("out.csv").with("table", "t"));
        jobs.complete(export("exact.csv").with("table", "t").with("formulas", "keep"));

        String guarded = "id,v\n-1,'=1+1\n2,'@SUM(A1)\n3,' -A1\n4,-12.5\n5,+1 (555) 010-0199\n6,a=b\n";
        assertThat(read(path("out.csv"))).isEqualTo(guarded);
        assertThat(execution.step("export").notes()).isEqualTo(Map.of("cells guarded", 3L));
        assertThat(read(path("exact.csv"))).isEqualTo(guarded.replace("'", ""));
    }

    @Test
    void anExistingFileIsRefusedUnlessOverwritten() {
        jobs.execute("create table t (id integer)");
        file("out.csv", "precious");

        assertThat(failure(export("out.csv").with("table", "t"))).contains("overwrite=true");
        assertThat(read(path("out.csv"))).isEqualTo("precious");

        jobs.complete(export("out.csv").with("table", "t").with("overwrite", true));
        assertThat(read(path("out.csv"))).isEqualTo("id\n");
    }

    @Test
    void aQueryKeepsItsOrderAndResumes() {
        numbers("id integer", 25);

        jobs.assertRestartable(export("out.csv")
                .with("query", "select id as n from t order by id desc;")
                .with("chunk", 10));

        assertThat(read(path("out.csv"))).isEqualTo(lines("n", 25, i -> "" + (26 - i)));
    }

    @Test
    void withoutAKeyARestartRefusesRowsThatHaveShifted() {
        numbers("id integer", 25);
        JobRequest request = export("out.csv").with("table", "t").with("chunk", 10);
        jobs.failAtItem(15);
        failure(request);
        jobs.execute("delete from t where id = 24");

        assertThat(failure(request)).contains("no longer come back the same");
        assertThat(path("out.csv")).doesNotExist();

        jobs.complete(request.from("export"));
        assertThat(read(path("out.csv")).lines()).hasSize(25);
        assertThat(files()).containsExactly("out.csv");
    }

    @Test
    void aRestartRefusesAnotherSeparator() {
        numbers("id integer primary key", 25);
        JobRequest request = export("out.csv").with("table", "t").with("chunk", 10);
        jobs.failAtItem(15);
        failure(request);

        assertThat(failure(request.with("separator", ";"))).contains("other settings", "separator=,");
    }

    @Test
    void aCharacterThatTheEncodingLacksNamesItsRow() {
        jobs.execute("create table t (id integer primary key, v text); insert into t values (1, 'é'), (2, '한')");

        assertThat(failure(export("out.csv").with("table", "t").with("encoding", "ISO-8859-1")))
                .contains("id=2", "encoding=", "한");
    }

    @ParameterizedTest
    @ValueSource(strings = {"csv", "jsonl"})
    void longRowsExportUnderASmallHeap(String format) throws Exception {
        jobs.execute("create table t (id integer primary key, words text)");
        jobs.execute("with recursive n (i) as (select 1 union all select i + 1 from n where i < 1100)"
                + " insert into t select i, '" + "한글 text ".repeat(6000) + "' from n");
        Path output = path("long." + format);

        assertThat(Child.run(jobs.url(), "export-" + format, "output=" + output, "table=t"))
                .contains("COMPLETED");
        try (Stream<String> lines = Files.lines(output)) {
            assertThat(lines.filter(line -> line.length() > 48_000).count()).isEqualTo(1100);
        }
    }
}
