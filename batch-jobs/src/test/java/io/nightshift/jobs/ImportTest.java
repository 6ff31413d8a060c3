package io.nightshift.jobs;

import static org.assertj.core.api.Assertions.assertThat;

import io.nightshift.explore.ExecutionSummary;
import io.nightshift.explore.Reject;
import io.nightshift.explore.StepSummary;
import io.nightshift.launch.JobRequest;
import io.nightshift.launch.LaunchResult;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The job import-csv, on each database. */
abstract class ImportTest extends JobsTest {
    static final String TABLE = "create table t (id bigint primary key, name text, amount numeric(12,2), joined date)";

    static String members(int count) {
        return lines("id,name,amount,joined", count, i -> i + ",Member " + i + "," + i + ".25,2026-01-31");
    }

    static void assertMembers(int count) {
        assertThat(jobs.query("select id from t order by id"))
                .isEqualTo(IntStream.rangeClosed(1, count)
                        .mapToObj(String::valueOf)
                        .toList());
    }

    @Test
    void helloRunsTwoSteps() {
        assertThat(jobs.complete("hello").steps()).extracting(StepSummary::name).containsExactly("greet", "sign-off");
    }

    @Test
    void loadsTheSampleIntoANewTable() {
        jobs.complete(load(Path.of("../samples/members.csv")).with("create", true));

        assertThat(jobs.query("select name, email, balance from t where id in ('3', '7') order by id"))
                .containsExactly("Mémber 3|member3@example.org|333.75", "Member 7|null|1813.75");
    }

    @Test
    void keepsNullAndTheEmptyStringApart() {
        jobs.execute("create table t (id integer, name text, amount integer)");

        jobs.complete(load("id,name,amount\n1,,\n2,\"\",\"\"\n3, a ,007\n4,007,4\n"));

        assertThat(rows()).containsExactly("1|null|null", "2||null", "3| a |7", "4|007|4");
    }

    @Test
    void keepsLineBreaksInsideQuotesExactly() {
        jobs.execute("create table t (id integer, name text)");

        jobs.complete(load("id,name\n1,\"a\rb\"\n2,\"a\r\nb\n\"\"c\"\"\"\r\n3,x"));

        assertThat(rows()).containsExactly("1|a\rb", "2|a\r\nb\n\"c\"", "3|x");
    }

    @Test
    void givesTheSameTableWhereverItIsInterrupted() {
        jobs.execute("create table t (id bigint, name text, amount numeric(12,2), joined date)");

        jobs.assertRestartable(load(members(130)).with("chunk", 60));

        assertMembers(130);
    }

    @Test
    void missingTableOffersTheNearestNameAndCreate() {
        jobs.execute("create table members (id integer)");

        assertThat(failure(load("id\n").with("table", "member"))).contains("Did you mean 'members'?", "create=true");
    }

    @Test
    void anotherLetterCaseOfTheTableIsTheSameInstance() {
        jobs.execute("create table t (id integer)");
        jobs.complete(load("id\n1\n").with("table", "T"));

        assertThat(jobs.launch(load("id\n1\n"))).isInstanceOf(LaunchResult.AlreadyComplete.class);
        assertThat(rows()).containsExactly("1");
    }

    @Test
    void namesAreQuotedAndValuesBound() {
        jobs.complete(load("select,\"a\"\"b; --\"\n'); x,?\n")
                .with("table", "odd \"name\"")
                .with("create", true));

        assertThat(jobs.query("select \"select\", \"a\"\"b; --\" from \"odd \"\"name\"\"\""))
                .containsExactly("'); x|?");
    }

    @Test
    void aCorrectedLineInTheFailedChunkLetsTheSameCommandFinish() {
        jobs.execute(TABLE);
        JobRequest request = load(members(20_000).replace(",15500.25,", ",\"12,5O\","));

        assertThat(failure(request)).contains("in.csv line 15501", "column 'amount'", "\"12,5O\"");
        assertThat(jobs.queryNumber("select count(*) from t")).isEqualTo(15_000);

        edit(path("in.csv"), "\"12,5O\"", "1234567.50");
        jobs.complete(request);
        assertMembers(20_000);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            70,x,1.2345,2026-01-01      | column 'amount': expected at most 2 decimal places, found "1.2345"
            70,x,12345678901,2026-01-01 | column 'amount': expected at most 10 digits
            70.5,x,1,2026-01-01         | column 'id': expected a whole number, found "70.5"
            70,x,1,2026-02-30           | column 'joined': expected a date
            70,x,1,2026-02-03 10:00:00  | expected a date without a time of day
            70,x,1,45000                | not a spreadsheet's day count
            3,x,1,2026-01-01            | column 'id' with "3"
            ,x,1,2026-01-01             | column 'id'
            70,x,-1,2026-01-01          | column 'amount' with "-1"
            70,x,1                      | expected 4 fields
            70,x,y,1,2026-01-01         | found 5
            70,"x"y,1,2026-01-01        | text follows a closing quote
            70,"x,1,2026-01-01          | never closed
            """)
    void aBadLineIsNamedWithItsCause(String line, String cause) {
        jobs.execute(TABLE.replace("(12,2)", "(12,2) check (amount > 0)"));

        assertThat(failure(load(members(100).replace("70,Member 70,70.25,2026-01-31", line))))
                .contains("in.csv line 71", cause);
        assertThat(rows()).isEmpty();
    }

    @Test
    void rejectsCanBeCorrectedAndImported() {
        jobs.execute(TABLE);
        String csv =
                members(200).replace("\n7,", "\nx7,").replace("\n90,", "\n1,").replace("\n150,M", "\n150,,M");

        ExecutionSummary execution = jobs.complete(load(csv).with("skip-limit", 3));

        List<Reject> rejects = jobs.rejects(execution);
        assertThat(rejects)
                .extracting(Reject::position)
                .containsExactlyInAnyOrder("in.csv line 8", "in.csv line 91", "in.csv line 151");
        assertThat(execution.step("load").counts().written()).isEqualTo(197);
        String again = lines(rejects.get(0).header(), 3, i -> rejects.get(i - 1).content());
        jobs.complete(load(file(
                "again.csv", again.replace("x7", "7").replace("\n1,", "\n90,").replace(",,", ","))));
        assertMembers(200);
    }

    @Test
    void aRestartRefusesChangedCommittedLinesUnlessOverridden() {
        jobs.execute(TABLE);
        JobRequest request = load(members(100)).with("chunk", 10);
        jobs.failAtItem(49);
        failure(request);

        edit(path("in.csv"), "2,Member 2,2.25,2026-01-31\n", "");
        assertThat(failure(request)).contains(path("in.csv").toString(), "accept-changed=true");

        edit(path("in.csv"), "\n3,", "\n2,Corrected,2,2026-01-31\n3,");
        assertThat(failure(request)).contains("has changed", "lines 1 to ");
        jobs.complete(request.with("accept-changed", true));
        assertMembers(100);
    }

    @Test
    void aRestartAcceptsTheEncodingThatAnErrorAskedFor() {
        jobs.execute(TABLE);
        JobRequest request = load(file(
                        "in.csv", members(30).replace("Member 25", "Mémber").getBytes(StandardCharsets.ISO_8859_1)))
                .with("chunk", 10)
                .with("skip-limit", 5);
        assertThat(failure(request)).contains("in.csv line 26", "encoding=");

        jobs.complete(request.with("encoding", "windows-1252"));

        assertMembers(30);
        assertThat(jobs.query("select name from t where id = 25")).containsExactly("Mémber");
    }

    @Test
    void aRestartRefusesSettingsThatReadCommittedRowsDifferentlyAndGoesOnWithoutThem() {
        jobs.execute(TABLE);
        JobRequest request = load(members(30).replace("Member 5", "Mémber")).with("chunk", 10);
        jobs.failAtItem(15);
        failure(request);

        assertThat(failure(request.with("decimal", ","))).contains("in.csv", "decimal");
        assertThat(failure(request.with("encoding", "windows-1252"))).contains("in.csv", "encoding");

        jobs.complete(request);
        assertMembers(30);
    }

    @Test
    void upsertUpdatesByKeyAndTheLastRowWins() {
        jobs.execute(TABLE + "; insert into t values (1, 'Old', 5, null)");

        jobs.complete(load("id,name\n1,New\n2,First\n2,Second\n").with("mode", "upsert"));

        assertThat(jobs.query("select id, name, cast(amount as integer) from t order by id"))
                .containsExactly("1|New|5", "2|Second|null");
    }

    @Test
    void upsertNeedsAKey() {
        jobs.execute("create table t (id integer)");

        assertThat(failure(load("id\n1\n").with("mode", "upsert"))).contains("needs a primary key");
    }

    private static String withBreaks(int count) {
        return lines("id,name,amount,joined", count, i -> i + ",\"Member\n" + i + ",x,1,\"," + i + ",2026-01-31");
    }

    @Test
    void partitionsDivideBetweenRecordsAndCreateTheTableOnce() {
        ExecutionSummary execution =
                jobs.complete(load(withBreaks(301)).with("partitions", 4).with("create", true));

        assertThat(execution.step("load").partitions()).hasSize(4);
        assertThat(jobs.query("select count(*), count(distinct id) from t where name like 'Member%'"))
                .containsExactly("301|301");
    }

    /** The file is several buffers long, so that lines and their ends lie across them. */
    @Test
    void partitionsFindTheirPartsWhateverEndsTheLines() {
        List<String> ends = List.of("\r\n", "\r", "\r\n", "\n");
        var csv = new StringBuilder("id,name");
        for (int id = 1; id <= 12_000; id++) {
            csv.append(ends.get(id % ends.size())).append(id).append(",x");
        }

        jobs.complete(load(csv.toString()).with("partitions", 4).with("create", true));

        assertThat(jobs.query("select count(*), count(distinct id) from t where name = 'x'"))
                .containsExactly("12000|12000");
    }

    @ParameterizedTest
    @ValueSource(ints = {2, 30, 100, 101, 200, 201, 300})
    void aLineCorrectedOrRemovedInOnePartitionLeavesTheOthersTheirBounds(int bad) {
        jobs.execute(TABLE.replace(" primary key", ""));
        String record = "\n" + bad + ",\"Member\n" + bad + ",x,1,\"," + bad + ",2026-01-31\n";
        String broken = record.replace("2026-01-31", "soon");
        JobRequest request = load(withBreaks(300).replace(record, broken))
                .with("partitions", 3)
                .with("chunk", 7);
        assertThat(failure(request)).contains("in.csv line " + 2 * bad + ":");

        edit(path("in.csv"), broken, record.replace("2026-01-31", "a much longer mistake"));
        assertThat(failure(request)).contains("a much longer mistake");
        edit(path("in.csv"), record.replace("2026-01-31", "a much longer mistake"), "\n");
        jobs.complete(request);

        jobs.execute("insert into t (id) values (" + bad + ")");
        assertMembers(300);
    }

    @Test
    void aChangeInAFinishedPartitionIsRefused() {
        jobs.execute(TABLE);
        JobRequest request = load(members(100).replace(",90.25", ",x")).with("partitions", 2);
        failure(request);

        edit(path("in.csv"), ",x,", ",90.25,");
        edit(path("in.csv"), "\n20,", "\n101,New,1,2026-01-31\n20,");

        assertThat(failure(request)).contains("in.csv", "committed and have changed");
    }

    @Test
    void aRerunMakesAgainTheEmptyTableThatItMadeFromTheWrongLine() {
        JobRequest request = load("a,b\n5,6,7\n1,2\n3,4\n").with("create", true);
        assertThat(failure(request)).contains("line 2");
        assertThat(failure(load(file("other.csv", "id\n1\n")).with("create", true)))
                .contains("no rows", "drop it");

        file("in.csv", "id,name\n1,Member 1\n");
        jobs.complete(request);

        assertThat(jobs.query("select id, name from t")).containsExactly("1|Member 1");
    }

    @Test
    void aTableThatTheUserHasMadeSinceIsNotDropped() {
        JobRequest request = load("a,b\n5,6,7\n1,2\n3,4\n").with("create", true);
        failure(request);
        jobs.execute("drop table t; create table t (a integer, b text)");

        file("in.csv", "id\n1\n");
        assertThat(failure(request)).contains("drop it");
        assertThat(jobs.query("select a, b from t")).isEmpty();
    }
}
