package io.nightshift.jobs;

import static org.assertj.core.api.Assertions.assertThat;

import io.nightshift.job.StepBuilder;
import io.nightshift.jobs.file.JsonWriter;
import io.nightshift.jobs.jdbc.JdbcCursorReader;
import io.nightshift.launch.JobRequest;
import io.nightshift.testkit.Database;
import java.nio.file.Files;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

final class ExportOnPostgresTest extends ExportTest {
    @Override
    protected Database database() {
        return Database.POSTGRESQL;
    }

    @Test
    void aQueryMayHaveCastsAndTheQuestionMarkOperator() {
        jobs.complete(export("out.csv").with("query", "select '{\"a\": 1}'::jsonb ? 'a' as has"));

        assertThat(read(path("out.csv"))).isEqualTo("has\ntrue\n");
    }

    @ParameterizedTest
    @ValueSource(strings = {",", ";", "tab"})
    void theServersLinesEqualTheWritersOwn(String separator) {
        jobs.execute("""
                create table t (id int primary key, words text, amount numeric, day date, at timestamp,
                    instant timestamptz, yes bool, tag uuid, doc jsonb, span interval, list int[]);
                insert into t (id, words) select n, w from unnest(array['', null, ' ', 'a,b;c', 'say "x"', E'two\\nlines',
                    E'cr\\r', E'\\ttab', '=1+1', ' =1', '+49 30 1234', '-x', '@a', E'\\\\.', '"=x', '회원', 'ひらがな',
                    U&'\\3000=1', U&'\\2003=1', U&'\\1680=1', U&'\\FF1D1', U&'\\FEFFx', '#x']) with ordinality u (w, n);
                insert into t (id, amount) select 100 + n, a from unnest(array[0, -1.50, 1e30, 1e-30, 'NaN',
                    'Infinity', '-Infinity']::numeric[]) with ordinality u (a, n);
                insert into t (id, day, at, instant) select 200 + n, m::date, m::timestamp, m::timestamptz
                    from unnest(array['2026-03-04', '2026-03-04 05:06', '2026-03-04 05:06:07.5+09', '0001-01-01',
                    '2026-03-04 05:06:07.00012', '0005-02-29 10:00 BC', '0001-12-31 BC', '12026-03-04', 'infinity',
                    '-infinity']) with ordinality u (m, n);
                insert into t (id, yes, tag, doc, span, list) values
                    (300, true, gen_random_uuid(), '{"a": [1, "x\\ny"]}', '1 day', '{1,2}'),
                    (301, false, null, '-1', '-1 day', '{}'), (302, null, null, '"=x"', null, null)""");
        JobRequest server = export("server.csv").with("separator", separator);
        // A parameter's sign keeps a query off COPY.
        JobRequest own = export("own.csv").with("separator", separator).with("key", "id");

        jobs.complete(server.with("table", "t"));
        jobs.complete(own.with("query", "select * from t where '?' <> ''"));

        assertThat(read(path("server.csv"))).isEqualTo(read(path("own.csv"))).contains("'=1+1", "-0004-02-29");
    }

    @Test
    void linesFromTheServerSuitAnyReadyWriter() {
        jobs.execute(
                "create table t (id int primary key, name text, amount numeric); insert into t values (1, 'a,b', 1.50)");

        jobs.complete(request(new StepBuilder("copy")
                .chunk(10)
                .<Object>readerFrom(
                        setup -> JdbcCursorReader.of(Object.class).table("t").forCsv(','))
                .writerFrom(setup -> JsonWriter.lines(path("out.jsonl")))
                .build()));

        assertThat(read(path("out.jsonl"))).isEqualTo("{\"id\":1,\"name\":\"a,b\",\"amount\":1.50}\n");
    }

    @Test
    void anExportThatFailsInMidCopyLeavesItsConnectionUsable() {
        jobs.execute("""
                create table t (id int primary key, name text);
                insert into t select n, case n when 1500 then '회원' else 'Member ' || n end from generate_series(1, 300000) n""");
        JobRequest request = export("out.csv").with("table", "t").with("encoding", "ISO-8859-1");
        assertThat(failure(request)).contains("id=1500");

        jobs.execute("update t set name = 'Member 1500' where id = 1500");
        jobs.complete(request);

        assertThat(read(path("out.csv"))).isEqualTo(lines("id,name", 300_000, n -> n + ",Member " + n));
    }

    @Test
    void longRowsAreFetchedAFewAtATime() throws Exception {
        jobs.execute(
                "create table t as select i as id, repeat('long text ', 15000) as note from generate_series(1, 1000) i");

        assertThat(Child.run(
                        jobs.url(), "export-jsonl", "table=t", "key=id", "chunk=50", "output=" + path("out.jsonl")))
                .contains("COMPLETED");
        try (Stream<String> lines = Files.lines(path("out.jsonl"))) {
            assertThat(lines.count()).isEqualTo(1000);
        }
    }
}
