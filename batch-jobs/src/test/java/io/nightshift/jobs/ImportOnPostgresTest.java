package io.nightshift.jobs;

import static org.assertj.core.api.Assertions.assertThat;

import io.nightshift.explore.ExecutionSummary;
import io.nightshift.launch.JobRequest;
import io.nightshift.testkit.Database;
import java.util.List;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

final class ImportOnPostgresTest extends ImportTest {
    @Override
    protected Database database() {
        return Database.POSTGRESQL;
    }

    /** Each value goes by binary COPY, by text COPY and by INSERT, and must equal the server's own reading. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            smallint      | -32768;32767
            bigint        | -9223372036854775808;9223372036854775807
            numeric       | 0;0.00;-0.0001;10000;1e5;1e-20;12345678901234567890123.000100;99999999999.9999;NaN;-Infinity
            numeric(5,-2) | 1200
            real          | 0.1;-1.5e20;NaN
            float8        | 0.1;0.30000000000000004;1e-300;Infinity
            boolean       | TRUE;f;yes;0
            varchar(3)    | 한글😀;a\\b
            char(3)       | a
            date          | 1999-12-31;0001-01-01;infinity
            timestamp     | 1969-12-31 23:59:59.999999;2026-01-31T22:00;2026-01-31;-infinity
            timestamptz   | 2026-01-31T22:00:00.5+05:30;1950-01-01 00:00:00Z
            time          | 9:05;23:59:59.5;24:00:00
            uuid          | 123E4567-e89b-12d3-a456-426614174000
            jsonb         | {"a": [1, "é\\n"]};null
            json          | {"a":  1}
            bytea         | \\x00ff
            integer[]     | {1,2,NULL}
            interval      | 1 day 02:00:00
            inet          | 127.0.0.1/8
            mood          | calm
            cents         | 1.50
            """)
    void convertsAsTheServerDoes(String type, String values) {
        jobs.execute("drop type if exists mood; create type mood as enum ('calm'); drop domain if exists cents;"
                + " create domain cents as numeric(4,2); create table t (v " + type + ", source text, other point)");
        List<String> texts = List.of(values.split(";"));
        IntFunction<String> field = i -> '"' + texts.get(i % texts.size()).replace("\"", "\"\"") + '"';

        jobs.complete(load(lines("v,source", 70, i -> field.apply(i) + "," + field.apply(i)))
                .with("chunk", 60));
        jobs.complete(load(
                file("text.csv", lines("v,source,other", 60, i -> field.apply(i) + "," + field.apply(i) + ","))));

        assertThat(jobs.queryNumber("select count(*) from t where v::text = source::" + type + "::text"))
                .isEqualTo(130);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            smallint       | 32768
            real           | 16777217
            varchar(3)     | `abc `
            timestamp(0)   | 2026-01-31 22:00:00.5
            timestamp      | 2026-01-31 22:00:00.1234567
            money          | 1.005
            numeric(4,2)[] | {1.005}
            interval(0)    | 1.5 seconds
            jsonb          | {x}
            inet           | nowhere
            uuid           | 1-2-3-4-5
            """)
    void refusesWhatTheServerWouldRoundCutOrNotRead(String type, String value) {
        jobs.execute("create table t (id integer, v " + type + ")");

        assertThat(failure(load(lines("id,v", 60, i -> i + "," + (i == 40 ? value : "")))))
                .contains("in.csv line 41", "column 'v'", value)
                .doesNotContain("column 'id'");
    }

    @Test
    void aTimeWithoutAnOffsetNeedsAZone() {
        jobs.execute("create table t (at timestamptz)");
        JobRequest request = load("at\n2026-07-01 12:00:00\n");
        assertThat(failure(request)).contains("line 2", "time-zone=");

        jobs.complete(request.with("time-zone", "Europe/Paris"));

        assertThat(jobs.query("select at at time zone 'UTC' from t")).containsExactly("2026-07-01 10:00:00");
    }

    @Test
    void aDeferredConstraintIsTracedToItsLine() {
        jobs.execute("create table t (id integer unique deferrable initially deferred, name text)");

        assertThat(failure(load("id,name\n1,a\n2,b\n1,c\n"))).contains("line 4", "column 'id' with \"1\"");
    }

    @Test
    void fillsAViewAndAnIdentityColumn() {
        jobs.execute("create table base (id integer generated always as identity, twice integer generated always as"
                + " (2 * id) stored); create view t as select id from base");

        jobs.complete(load(lines("id", 60, String::valueOf)));
        jobs.complete(load(file("base.csv", "id,twice\n61,122\n")).with("table", "PUBLIC.base"));

        assertMembers(61);
    }

    @Test
    void manyTakenKeysAreFoundWithFewWrites() {
        jobs.execute("""
                create sequence attempts;
                create table t (id int, code varchar(9), attempt int default nextval('attempts'), unique (id, code));
                insert into t select n, 'a' from generate_series(2, 1000, 2) n""");
        // The last row repeats one of its own chunk.
        String csv = lines("id,code", 1000, n -> n + ",a") + "1001,b\n1001,b\n";

        ExecutionSummary execution = jobs.complete(load(csv).with("chunk", 200).with("skip-limit", 501));

        assertThat(jobs.query("select count(*), count(distinct id) from t")).containsExactly("1001|1001");
        assertThat(jobs.rejects(execution))
                .hasSize(501)
                .allMatch(reject -> reject.cause().contains("duplicate key")
                        && reject.cause().contains('"' + reject.content().split(",", -1)[0] + '"'));
        assertThat(jobs.queryNumber("select last_value - 500 from attempts")).isLessThan(800);
    }

    @Test
    void keysThatRepeatWithinAChunkAreFoundWithFewWrites() {
        jobs.execute("""
        create sequence attempts;
        create table t (id int primary key, copy int, attempt int default nextval('attempts'))""");

        jobs.complete(load(lines("id,copy", 1000, n -> (n + 1) / 2 + "," + n % 2))
                .with("chunk", 200)
                .with("skip-limit", 500));

        assertThat(jobs.query("select count(*), sum(copy) from t")).containsExactly("500|500");
        assertThat(jobs.queryNumber("select last_value from attempts")).isLessThan(1400);
    }

    /** The rows of one statement have the same command id. */
    @Test
    void upsertsOfDistinctKeysShareStatements() {
        jobs.execute("create table t (id int primary key, n int); insert into t values (7, 0), (120, 0)");

        jobs.complete(load(lines("id,n", 120, n -> n + "," + -n)).with("mode", "upsert"));

        assertThat(jobs.query("select count(*), count(distinct cmin::text) from t where n = -id"))
                .containsExactly("120|3");
    }

    @ParameterizedTest
    @ValueSource(strings = {"create table t (id numeric primary key, n int)", """
                create table t (id text primary key, n int);
                create or replace function cut() returns trigger language plpgsql
                  as 'begin new.id = left(new.id, 1); return new; end';
                create trigger cut before insert on t for each row execute function cut()"""})
    void theLastUpsertWinsWhereOnlyTheServerSeesThatKeysAreTheSame(String table) {
        jobs.execute(table);

        jobs.complete(load("id,n\n1.5,1\n1.50,2\n").with("mode", "upsert"));

        assertThat(jobs.query("select n from t")).containsExactly("2");
    }

    @Test
    void theLastUpsertWinsUnderACollationThatIgnoresCase() {
        jobs.execute("""
        create collation if not exists caseless (provider = icu, locale = 'und-u-ks-level2', deterministic = false);
        create table t (id text collate caseless primary key, n int)""");

        jobs.complete(load("id,n\na,1\nA,2\n").with("mode", "upsert"));

        assertThat(jobs.query("select n from t")).containsExactly("2");
    }

    @Test
    void anUpsertedRowCannotReferToALaterOne() {
        jobs.execute("create table t (id int primary key, parent int references t)");

        jobs.complete(load("id,parent\n1,2\n2,2\n").with("mode", "upsert").with("skip-limit", 1));

        assertThat(jobs.query("select id from t")).containsExactly("2");
    }

    @Test
    void aRepeatIsStoredIfTheFirstRowWithItsKeyIsBad() {
        jobs.execute("create table t (id int primary key, n int check (n > 0))");

        jobs.complete(load("id,n\n1,1\n1,2\n2,1\n3,1\n4,-1\n4,2\n5,1\n5,2\n")
                .with("chunk", 4)
                .with("skip-limit", 3));

        assertThat(jobs.query("select id, n from t order by id")).containsExactly("1|1", "2|1", "3|1", "4|2", "5|1");
    }

    @Test
    void aTriggerMaySaveARowWhoseKeyIsTaken() {
        jobs.execute("""
                create table t (id int primary key);
                insert into t select generate_series(1, 200);
                create function moved() returns trigger language plpgsql as
                    'begin if new.id > 1 then new.id = -new.id; end if; return new; end';
                create trigger moved before insert on t for each row execute function moved()""");

        jobs.complete(load(lines("id", 200, String::valueOf)).with("chunk", 100).with("skip-limit", 1));

        assertThat(jobs.queryNumber("select count(*) from t")).isEqualTo(399);
    }
}
