package io.nightshift.verification;

import static org.assertj.core.api.Assertions.assertThat;

import io.nightshift.se.internal.updates.JoinedUpdates;
import io.nightshift.testkit.Database;
import java.io.StringReader;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.Date;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Time;
import java.sql.Timestamp;
import java.sql.Types;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.util.Arrays;
import java.util.Calendar;
import java.util.TimeZone;
import java.util.UUID;
import javax.sql.DataSource;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.postgresql.ds.PGSimpleDataSource;

/** A batch of UPDATEs has the same outcome through {@link JoinedUpdates} as through the driver alone. */
class JoinedUpdatesTest {
    private static final int ROWS = 230;
    private static final int JOINED = 3;
    private static final String TABLE = "create table t (id bigint primary key, v varchar(5) unique, n integer);";
    private static final String UPDATE = "update t set v=? where id=?";
    private static final String URL = Database.POSTGRESQL.newUrl();
    private static final Row PLAIN = (statement, id) -> {
        statement.setString(1, "v" + id);
        statement.setLong(2, id);
    };

    private interface Row {
        void set(PreparedStatement statement, int id) throws SQLException;
    }

    /** The counts or the error with the table's content, and how many statements changed it. */
    private record Outcome(String result, int statements) {}

    @Test
    void valuesOfEveryKindAndNullsAreStoredAlike() throws SQLException {
        var seoul = Calendar.getInstance(TimeZone.getTimeZone("Asia/Seoul"));
        var reused = new byte[1];
        Outcome outcome = compare(
                """
                create table t (id integer primary key, "A b" char(9), n numeric(6, 2), d date, local timestamp(3),
                  zoned timestamptz, clock time, u uuid, bytes bytea, f real, g numeric, yes boolean, s smallint,
                  day date, late timestamp)""",
                "update t set \"A b\"=?,n=?,d=?,local=?,zoned=?,clock=?,u=?,bytes=?,f=?,g=?,yes=?,s=?,day=?,late=? where ID=?",
                (statement, id) -> {
                    reused[0] = (byte) id;
                    statement.setString(1, "'김\\" + id);
                    statement.setBigDecimal(2, BigDecimal.valueOf(id * 1005L, 3));
                    statement.setDate(3, Date.valueOf(LocalDate.of(1500 + id, 1, 2)));
                    statement.setTimestamp(4, new Timestamp(id * 999_999_999L), seoul);
                    statement.setTimestamp(5, new Timestamp(id * 999_999_999L), seoul);
                    statement.setTime(6, new Time(id * 1000L));
                    statement.setObject(7, new UUID(id, id), Types.OTHER);
                    statement.setBytes(8, reused);
                    statement.setFloat(9, id / 3f);
                    statement.setDouble(10, id / 7d);
                    statement.setBoolean(11, id % 2 == 0);
                    statement.setShort(12, (short) id);
                    statement.setObject(13, LocalDate.ofEpochDay(id));
                    statement.setObject(14, OffsetDateTime.parse("2020-01-01T10:00+09:00"));
                    statement.setInt(15, id);
                    int[] types = {
                        Types.VARCHAR, Types.NUMERIC, Types.DATE, Types.TIMESTAMP, Types.TIMESTAMP_WITH_TIMEZONE
                    };
                    statement.setNull(1 + id % types.length, types[id % types.length]);
                });

        assertThat(outcome.statements()).isEqualTo(JOINED);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "create table child (id bigint references t)",
                "alter table t add foreign key (n) references t"
            })
    void anOrdinaryTableGetsFewStatements(String more) throws SQLException {
        assertThat(compare(TABLE + more, UPDATE, PLAIN).statements()).isEqualTo(JOINED);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                """
                create function counted() returns trigger language plpgsql as
                  'begin new.n = (select count(v) from t); return new; end';
                create trigger counted before update on t for each row execute function counted()""",
                "create rule told as on update to t do also notify changes",
                "alter table t enable row level security",
                "create table child () inherits (t)",
                "create table child (v varchar(5) references t (v))",
                "alter table t add unique (n) deferrable",
                "alter table t drop constraint t_pkey"
            })
    void aTableThatCouldTellGetsOneStatementPerRow(String more) throws SQLException {
        assertThat(compare(TABLE + more, UPDATE, PLAIN).statements()).isEqualTo(ROWS);
    }

    @ParameterizedTest
    @ValueSource(strings = {"v1", "too long"})
    void aBadValueFailsAlike(String value) throws SQLException {
        Outcome outcome = compare(TABLE, UPDATE, (statement, id) -> {
            PLAIN.set(statement, id);
            statement.setString(1, id == 150 ? value : "v" + id);
        });

        assertThat(outcome.result()).contains("Batch entry 149", value);
    }

    @ParameterizedTest
    @ValueSource(ints = {149, 999})
    void aRowThatIsThereTwiceOrNotAtAllIsCountedAlike(int other) throws SQLException {
        Outcome outcome = compare(TABLE, UPDATE, (statement, id) -> {
            PLAIN.set(statement, id);
            statement.setLong(2, id == 150 ? other : id);
        });

        assertThat(outcome.statements()).isEqualTo(ROWS - 1);
    }

    @Test
    void aStreamInTheMiddleAndAParameterThatIsSetOnceAreKept() throws SQLException {
        Outcome outcome = compare(TABLE, "update t set v=?,n=? where id=?", (statement, id) -> {
            if (id == 1) {
                statement.setInt(2, 7);
            }
            statement.setLong(3, id);
            if (id == 150) {
                statement.setCharacterStream(1, new StringReader("read"));
            } else {
                statement.setString(1, "v" + id);
            }
        });

        assertThat(outcome.result()).contains("(149,v149,7) (150,read,7)");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aFloatIsNotWidenedByItsNeighbour(boolean isNull) throws SQLException {
        Outcome outcome = compare(
                TABLE + "alter table t alter n type numeric", "update t set n=? where id=?", (statement, id) -> {
                    statement.setLong(2, id);
                    if (id != 150) {
                        statement.setFloat(1, id / 3f);
                    } else if (isNull) {
                        statement.setNull(1, Types.FLOAT);
                    } else {
                        statement.setDouble(1, 0.5);
                    }
                });

        assertThat(outcome.statements()).isEqualTo(isNull ? JOINED : ROWS);
    }

    @Test
    void typesThatOnlyAnAssignmentConvertsAreStored() throws SQLException {
        Outcome outcome = compare(TABLE, UPDATE, (statement, id) -> {
            statement.setInt(1, id);
            statement.setLong(2, id);
        });

        assertThat(outcome.result()).contains("(150,150,)");
    }

    private static Outcome compare(String tables, String update, Row row) throws SQLException {
        var driver = new PGSimpleDataSource();
        driver.setUrl(URL);
        Outcome joined = run(JoinedUpdates.over(driver), tables, update, row);
        assertThat(joined.result()).isEqualTo(run(driver, tables, update, row).result());
        return joined;
    }

    private static Outcome run(DataSource source, String tables, String update, Row row) throws SQLException {
        try (Connection connection = source.getConnection();
                Statement sql = connection.createStatement()) {
            sql.execute("drop schema public cascade; create schema public;" + tables
                    + "; insert into t (id) select generate_series(1, " + ROWS + ")");
            connection.setAutoCommit(false);
            String counts;
            try (PreparedStatement statement = connection.prepareStatement(update)) {
                for (int id = 1; id <= ROWS; id++) {
                    row.set(statement, id);
                    statement.addBatch();
                }
                counts = Arrays.toString(statement.executeBatch());
            } catch (SQLException e) {
                return new Outcome(e.getMessage(), 0);
            }
            // The rows that one statement changed share a command number. Unchanged ones have an earlier transaction.
            try (ResultSet table = sql.executeQuery("select string_agg(t::text, ' ' order by id),"
                    + " count(distinct cmin::text) filter (where age(xmin) <= 0) from t")) {
                table.next();
                return new Outcome(counts + table.getString(1), table.getInt(2));
            }
        }
    }
}
