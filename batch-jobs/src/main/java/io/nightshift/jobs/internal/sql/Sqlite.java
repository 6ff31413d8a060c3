package io.nightshift.jobs.internal.sql;

import io.nightshift.jobs.internal.mapping.Values;
import java.io.Serializable;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** SQLite. */
final class Sqlite implements Dialect {
    private static final String FOREIGN_KEY = "FOREIGN KEY";
    // SQLITE_TOOBIG, SQLITE_CONSTRAINT and SQLITE_MISMATCH.
    private static final Set<Integer> ROW_FAULTS = Set.of(18, 19, 20);

    @Override
    public Map<String, String> tables(Connection connection) throws SQLException {
        var tables = new TreeMap<String, String>();
        String sql =
                "select name from sqlite_schema where type in ('table', 'view') and substr(name, 1, 7) <> 'sqlite_'";
        Queries.list(connection, sql, row -> row.getString(1)).forEach(name -> tables.put(name, Dialect.quote(name)));
        return tables;
    }

    @Override
    public Table describe(Connection connection, String name, String sqlName) throws SQLException {
        List<String> foreign = names(connection, "select \"from\" from pragma_foreign_key_list(?)", name);
        List<Column> columns = Queries.list(
                connection,
                "select name, type, \"notnull\" or pk > 0, dflt_value is not null or pk > 0, hidden > 1"
                        + " from pragma_table_xinfo(?) where hidden <> 1 order by cid",
                row -> new Column(
                        row.getString(1),
                        row.getString(2).toLowerCase(Locale.ROOT),
                        SqliteTypes.converter(row.getString(2)),
                        row.getBoolean(3),
                        row.getBoolean(4),
                        row.getBoolean(5),
                        foreign.contains(row.getString(1)) ? List.of(FOREIGN_KEY) : List.of(),
                        null),
                name);
        var keys = new ArrayList<List<String>>();
        keys.add(names(connection, "select name from pragma_table_info(?) where pk > 0 order by pk", name));
        for (String index :
                names(connection, "select name from pragma_index_list(?) where \"unique\" and not partial", name)) {
            keys.add(names(connection, "select coalesce(name, '') from pragma_index_info(?) order by seqno", index));
        }
        keys.removeIf(key -> key.isEmpty() || key.contains(""));
        boolean stored = names(connection, "select type from sqlite_schema where name = ?", name)
                .contains("table");
        return new Table(this, name, sqlName, columns, keys, stored, false, false);
    }

    @Override
    public String insertInto(Table table, String columns) {
        // A table's own ON CONFLICT IGNORE or REPLACE would drop rows in silence.
        return "insert or abort into " + table.sqlName() + " (" + columns + ")";
    }

    @Override
    public void bind(PreparedStatement statement, int index, @Nullable Object value) throws SQLException {
        if (value instanceof Boolean truth) {
            statement.setLong(index, truth ? 1 : 0);
        } else if (value == null || value instanceof byte[] || (value instanceof Number && !isBig(value))) {
            statement.setObject(index, value);
        } else {
            statement.setString(index, Values.text(value));
        }
    }

    @Override
    public Getter getter(ResultSetMetaData columns, int index) throws SQLException {
        return SqliteTypes.getter(columns.getColumnTypeName(index), index);
    }

    @Override
    public Serializable key(ResultSet row, int index) throws SQLException {
        return (Serializable) row.getObject(index);
    }

    @Override
    public String physicalOrder() {
        return "_rowid_";
    }

    @Override
    public Optional<Objection> objection(SQLException failure, List<Column> columns) {
        if (!ROW_FAULTS.contains(failure.getErrorCode() & 0xff)) {
            return Optional.empty();
        }
        String reason = String.valueOf(failure.getMessage()).replaceFirst("(?s)^\\[\\w+][^(]*\\((.*)\\)$", "$1");
        String subject = reason.substring(reason.indexOf(':') + 1);
        List<Column> concerned = columns.stream()
                .filter(column -> reason.startsWith(FOREIGN_KEY)
                        ? column.constraints().contains(FOREIGN_KEY)
                        : Pattern.compile("(?<!\\w)" + Pattern.quote(column.name()) + "(?![\\w.])")
                                .matcher(subject)
                                .find())
                .toList();
        return Optional.of(new Objection(reason, concerned));
    }

    private static boolean isBig(Object number) {
        return number instanceof BigDecimal || number instanceof BigInteger;
    }

    private static List<String> names(Connection connection, String sql, String argument) throws SQLException {
        return Queries.list(connection, sql, row -> row.getString(1), argument);
    }
}
