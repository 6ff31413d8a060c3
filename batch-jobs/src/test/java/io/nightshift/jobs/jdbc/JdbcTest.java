package io.nightshift.jobs.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import io.nightshift.explore.ExecutionSummary;
import io.nightshift.explore.Reject;
import io.nightshift.explore.StepSummary;
import io.nightshift.item.BadItemException;
import io.nightshift.item.ItemReader;
import io.nightshift.job.Artifact;
import io.nightshift.job.Partitions;
import io.nightshift.job.StepBuilder;
import io.nightshift.jobs.Contract;
import io.nightshift.jobs.Member;
import io.nightshift.jobs.file.CsvReader;
import io.nightshift.launch.JobRequest;
import io.nightshift.testkit.Database;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The JDBC artifacts, on each database. */
abstract class JdbcTest extends Contract {
    record Task(long id, int tier, String status) {}

    @Override
    protected List<Subject> subjects() {
        String columns = "id bigint, name text, amount numeric(12,2), joined date";
        Consumer<String> keyless = store -> jobs.execute("create table " + store + " (" + columns + ")");
        Consumer<String> keyed =
                store -> jobs.execute("create table " + store + " (" + columns + ", primary key (id))");
        return List.of(
                subject(
                        "insert, keyset",
                        keyless,
                        JdbcWriter::insertInto,
                        store -> JdbcKeysetReader.of(Member.class)
                                .table(store)
                                .key("joined", "amount")
                                .pageSize(20)),
                subject(
                        "upsert, cursor",
                        keyed,
                        JdbcWriter::upsertInto,
                        store -> JdbcCursorReader.of(Member.class).table(store).pageSize(20)),
                subject(
                        "statement, cursor without a key",
                        keyless,
                        store -> JdbcWriter.sql("insert into " + store + " values (:id, :name, :amount, :joined)"),
                        store -> JdbcCursorReader.of(Member.class).query("select * from " + store + " order by id")));
    }

    static void tasks(int count) {
        jobs.execute("create table t (id integer primary key, tier integer, status text); insert into t values "
                + IntStream.rangeClosed(1, count)
                        .mapToObj(i -> "(" + i + ", " + i % 3 + ", 'NEW')")
                        .collect(Collectors.joining(",")));
    }

    /** The first chunk's failure makes the writer look for repeats in the second. */
    @Test
    void anObjectThatIsTwiceInAChunkIsStoredOnceAndRejectedOnce() {
        tasks(1);
        var twice = new Task(5, 0, "TWICE");
        var items = new ArrayList<Task>();
        IntStream.rangeClosed(1, 4).forEach(id -> items.add(new Task(id, 0, "NEW")));
        items.addAll(List.of(twice, new Task(6, 0, "NEW"), twice, new Task(7, 0, "NEW")));

        ExecutionSummary execution = jobs.complete(request(new StepBuilder("write")
                .chunk(4)
                .reader(ItemReader.of(items))
                .writer(JdbcWriter.insertInto("t"))
                .skip(BadItemException.class)
                .skipLimit(items.size())
                .build()));

        assertThat(jobs.query("select id from t order by id")).containsExactly("1", "2", "3", "4", "5", "6", "7");
        assertThat(jobs.rejects(execution)).extracting(Reject::position).containsExactly("item 1", "item 7");
    }

    @Test
    void aSortValueThatRepeatsLosesNoRow() {
        tasks(100);

        assertThat(readAll(
                        JdbcKeysetReader.of(Task.class).table("t").key("tier").pageSize(7)))
                .hasSize(100)
                .doesNotHaveDuplicates()
                .isSortedAccordingTo(Comparator.comparingInt(Task::tier));
        assertThat(readFailure(JdbcKeysetReader.ofMaps()
                        .query("select * from t")
                        .key("tier")
                        .pageSize(7)))
                .contains("The key [tier]");
    }

    @Test
    void aKeyThatIsNullOrMissingIsRefused() {
        tasks(3);
        jobs.execute("update t set tier = null where id = 2");

        assertThat(readFailure(JdbcKeysetReader.ofMaps().table("t").key("tier")))
                .contains("[tier, id]", "null");
        assertThat(readFailure(JdbcKeysetReader.ofMaps().query("select * from t")))
                .contains("no key");
    }

    @ParameterizedTest
    @ValueSource(strings = {"jdbcKeysetReader", "jdbcCursorReader"})
    void aJobThatChangesWhatItSelectsOnSeesEveryRow(String reader) {
        tasks(100);
        JobRequest request = request(new StepBuilder("work")
                        .chunk(10)
                        .reader(Artifact.named(reader)
                                .property("query", "select * from t where status = :status and ':not' <> '' -- :this")
                                .property("key", "id")
                                .property("page-size", 7))
                        .writer(Artifact.named("jdbcWriter")
                                .property("sql", "update t set status = :next, tier = 9 where id = :id"))
                        .build())
                .with("status", "NEW")
                .with("next", "it's DONE");
        jobs.failAtItem(55);
        failure(request);

        jobs.complete(request);

        assertThat(jobs.query("select status, count(*) from t group by status")).containsExactly("it's DONE|100");
    }

    @Test
    void aStatementThatChangesNoRowIsNoSilentSuccess() {
        tasks(1);

        assertThat(failure(writing(List.of(Map.of("id", 2)), 5, () -> JdbcWriter.sql("delete from t where id = :id"))))
                .contains("changed no row");
    }

    @Test
    void keyRangesCoverTheRowsAndARestartKeepsThem() {
        tasks(103);
        jobs.execute("create table copy (id integer, tier integer, status text)");
        JobRequest request = request(new StepBuilder("copy")
                .chunk(10)
                .reader(Artifact.named("jdbcKeysetReader")
                        .property("table", "t")
                        .propertyFromPartition("from", "from")
                        .propertyFromPartition("to", "to"))
                .writer(Artifact.named("jdbcWriter").property("table", "copy"))
                .partitions(Partitions.mappedBy(
                        Artifact.named("keyRangePartitionMapper").property("table", "t")))
                .build());
        jobs.failAtItem(15);
        assertThat(jobs.run(request).step("copy").partitions()).hasSize(4);
        jobs.execute("insert into t values (104, 0, 'LATE')");

        jobs.complete(request);

        assertThat(jobs.query("select count(*), count(distinct id), max(id) from copy"))
                .containsExactly("103|103|103");
    }

    @Test
    void aStatementRepeatsUntilDone() {
        tasks(25);
        var tasklet = SqlTasklet.of("delete from t where id in (select id from t where id > :keep limit 10)")
                .repeatUntilDone();

        StepSummary step = jobs.complete(
                        request(new StepBuilder("purge").tasklet(tasklet).build())
                                .with("keep", 2))
                .step("purge");

        assertThat(step.counts().written()).isEqualTo(23);
        assertThat(rows()).hasSize(2);
    }

    @Test
    void aScriptTakesEffectWholeOrNotAtAll() {
        tasks(1);
        String routine = database() == Database.SQLITE
                ? "create trigger mark after insert on t begin update t set tier = case when 1 then 7 end; end;"
                : "do $$ begin alter table t alter tier set default 7; end $$;";
        Path script = file(
                "s.sql",
                "-- a; comment\ndelete from t;\n" + routine + "\ninsert into tt (id, status) values (2, 'a;b')");
        JobRequest request = request(new StepBuilder("script")
                .tasklet(ScriptTasklet.of(script.toString()))
                .build());

        assertThat(failure(request)).contains("s.sql line 4, statement 3");
        assertThat(rows()).containsExactly("1|1|NEW");

        edit(script, "into tt", "into t");
        jobs.complete(request);
        assertThat(rows()).containsExactly("2|7|a;b");
    }

    private static JobRequest applying(String csv, UnaryOperator<CsvReader<Map<String, Object>>> settings, String sql) {
        Path file = file("in.csv", csv);
        return request(new StepBuilder("apply")
                        .chunk(10)
                        .readerFrom(setup -> settings.apply(CsvReader.of(file)))
                        .writerFrom(setup -> JdbcWriter.sql(sql))
                        .build())
                .next();
    }

    @Test
    void aFilesTextIsConvertedForItsPlaceInAStatement() {
        jobs.execute("create table t (id integer, note text, amount numeric, day date)");
        String csv = "id;amount;day\n1;1.500;03/04/2026\n";
        UnaryOperator<CsvReader<Map<String, Object>>> german =
                reader -> reader.decimal(',').dateFormat("dd/MM/yyyy");
        String insert = "insert into t (day, note, amount, id) values (:day, :amount, :amount, :id)";

        assertThat(failure(applying(csv, reader -> reader, insert))).contains("in.csv line 2", "date-format=");
        jobs.complete(applying(csv, german, insert));
        jobs.complete(applying(csv, german, "update t set amount = amount + :amount where day = :day"));

        assertThat(rows()).containsExactly("1|1.500|3000|2026-04-03");
    }

    @Test
    void aNumberIsNeverStoredAgainstTheGivenDecimalMark() {
        jobs.execute("create table t (amount numeric)");
        String csv = "id;amount\n1;1.500\n";
        if (database() == Database.SQLITE) {
            assertThat(failure(applying(
                            csv, reader -> reader.decimal(','), "insert into t values (coalesce(:amount, 0))")))
                    .contains("cast(:amount as numeric)");
        }

        jobs.complete(applying(
                csv, reader -> reader.decimal(','), "insert into t values (coalesce(cast(:amount as numeric), 0))"));

        assertThat(rows()).containsExactly("1500");
    }
}
