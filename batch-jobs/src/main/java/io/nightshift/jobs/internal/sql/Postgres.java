package io.nightshift.jobs.internal.sql;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.nightshift.NightshiftException;
import io.nightshift.jobs.internal.mapping.Converter;
import io.nightshift.jobs.internal.mapping.Values;
import java.io.Serializable;
import java.sql.Array;
import java.sql.BatchUpdateException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGStatement;
import org.postgresql.util.PSQLException;
import org.postgresql.util.ServerErrorMessage;

/** PostgreSQL. */
final class Postgres implements Dialect {
    private static final int NAME_BYTES = 63;

    // A domain counts as its base type, with the first modifier on the way down.
    private static final String COLUMNS = """
            with recursive typed (attnum, type, modifier) as (
              select attnum, atttypid, atttypmod from pg_attribute
              where attrelid = ?::regclass and attnum > 0 and not attisdropped
              union all
              select attnum, typbasetype, greatest(modifier, typtypmod) from typed join pg_type t on t.oid = type
              where typtype = 'd')
            select attname, case when typtype = 'e' then 'enum' else typname::text end, modifier, attnotnull,
              atthasdef or attidentity <> '' or type <> atttypid, attgenerated <> '',
              array(select conname::text from pg_constraint
                    where (conrelid = attrelid and a.attnum = any(conkey)) or contypid = atttypid
                    union all
                    select relname::text from pg_index join pg_class i on i.oid = indexrelid
                    where indrelid = attrelid and a.attnum = any(indkey)),
              format_type(type, modifier), format_type(type, -1)
            from typed join pg_type t on t.oid = type and typtype <> 'd'
              join pg_attribute a on attrelid = ?::regclass and a.attnum = typed.attnum
            order by a.attnum""";

    private static final String KEYS = """
            select array(select attname::text from unnest(indkey) with ordinality k (number, place)
                           join pg_attribute on attrelid = indrelid and attnum = number
                         where place <= indnkeyatts order by place)
            from pg_index join pg_class c on c.oid = indrelid
            where indrelid = ?::regclass and indisunique and indisvalid and indpred is null and indexprs is null
              and (relkind = 'p' or not relhassubclass)
            order by indisprimary desc, indexrelid""";

    private static final String TRAITS = """
            select relkind in ('r', 'm') and not relhassubclass,
              relkind in ('r', 'p') and not relrowsecurity and not relhasrules,
              exists (select from pg_constraint where conrelid = c.oid and condeferred)
            from pg_class c where oid = ?::regclass""";

    @Override
    public Map<String, String> tables(Connection connection) throws SQLException {
        var tables = new TreeMap<String, String>();
        String sql = "select nspname, relname, pg_table_is_visible(c.oid) from pg_class c"
                + " join pg_namespace n on n.oid = relnamespace where relkind in ('r', 'p', 'v', 'm', 'f')"
                + " and nspname not in ('pg_catalog', 'information_schema')";
        try (PreparedStatement statement = connection.prepareStatement(sql);
                ResultSet rows = statement.executeQuery()) {
            while (rows.next()) {
                String sqlName = Dialect.quote(rows.getString(1)) + "." + Dialect.quote(rows.getString(2));
                tables.putIfAbsent(rows.getString(1) + "." + rows.getString(2), sqlName);
                if (rows.getBoolean(3)) {
                    tables.put(rows.getString(2), sqlName);
                }
            }
        }
        return tables;
    }

    @Override
    public Table describe(Connection connection, String name, String sqlName) throws SQLException {
        List<Column> columns = Queries.list(connection, COLUMNS, Postgres::column, sqlName, sqlName);
        List<List<String>> keys = Queries.list(connection, KEYS, row -> texts(row.getArray(1)), sqlName);
        return Queries.list(
                        connection,
                        TRAITS,
                        row -> new Table(
                                this,
                                name,
                                sqlName,
                                columns,
                                keys,
                                row.getBoolean(1),
                                row.getBoolean(2),
                                row.getBoolean(3)),
                        sqlName)
                .get(0);
    }

    @Override
    public void lockCreation(Connection connection, String name) throws SQLException {
        Queries.list(connection, "select pg_advisory_xact_lock(hashtext(lower(?)))", row -> true, name);
    }

    @Override
    public String newTable(Connection connection, String name, List<String> columns) throws SQLException {
        int dot = name.indexOf('.');
        String schemas = "select nspname from pg_namespace where lower(nspname) = lower(?) order by 1";
        List<String> schema = dot < 0
                ? List.of()
                : Queries.list(connection, schemas, row -> row.getString(1), name.substring(0, dot));
        if (dot >= 0 && schema.isEmpty()) {
            throw new NightshiftException("There is no schema '" + name.substring(0, dot) + "'. Create it first.");
        }
        String table = name.substring(dot + 1);
        Stream.concat(Stream.of(table), columns.stream())
                .filter(identifier -> identifier.getBytes(UTF_8).length > NAME_BYTES)
                .findFirst()
                .ifPresent(identifier -> {
                    throw new NightshiftException("PostgreSQL would cut the name '" + identifier + "' to " + NAME_BYTES
                            + " bytes. Shorten it.");
                });
        return (dot < 0 ? "" : Dialect.quote(schema.get(0)) + ".") + Dialect.quote(table);
    }

    @Override
    public String insertInto(Table table, String columns) {
        // As COPY does, take the file's values for identity columns.
        return "insert into " + table.sqlName() + " (" + columns + ") overriding system value";
    }

    @Override
    public void bind(PreparedStatement statement, int index, @Nullable Object value) throws SQLException {
        // Every parameter is left untyped, so that one prepared plan serves whichever values are null.
        statement.setObject(index, value == null ? null : PostgresTypes.text(value), Types.OTHER);
    }

    @Override
    public void prepareReading(PreparedStatement query) throws SQLException {
        // After a few runs the driver would fetch in binary, and spell some types itself.
        if (query.isWrapperFor(PGStatement.class)) {
            query.unwrap(PGStatement.class).setPrepareThreshold(0);
        }
    }

    @Override
    public Getter getter(ResultSetMetaData columns, int index) throws SQLException {
        return PostgresTypes.getter(columns.getColumnTypeName(index), index);
    }

    @Override
    public Serializable key(ResultSet row, int index) throws SQLException {
        Object value = row.getObject(index);
        return value instanceof byte[] ? Values.text(value) : row.getString(index);
    }

    @Override
    public String physicalOrder() {
        return "ctid";
    }

    @Override
    public Optional<Objection> objection(SQLException failure, List<Column> columns) {
        SQLException first = failure instanceof BatchUpdateException && failure.getNextException() != null
                ? failure.getNextException()
                : failure;
        String state = String.valueOf(first.getSQLState());
        ServerErrorMessage server = first instanceof PSQLException fault ? fault.getServerErrorMessage() : null;
        Matcher parameter = Pattern.compile("portal.*\\$(\\d+)|\\$(\\d+) = ")
                .matcher(server == null ? "" : String.valueOf(server.getWhere()));
        int bound = parameter.find() ? Integer.parseInt(requireNonNullElse(parameter.group(1), parameter.group(2))) : 0;
        // Bad data, a broken constraint, a view's check, a trigger's refusal, or a value too large for its index.
        if (!state.matches("2[23]...|44000|P0001|54000") && !(bound > 0 && state.startsWith("42"))) {
            return Optional.empty();
        } else if (server == null) {
            return Optional.of(new Objection(String.valueOf(first.getMessage()), List.of()));
        }
        List<Column> concerned = bound > 0 && !columns.isEmpty()
                ? List.of(columns.get((bound - 1) % columns.size()))
                : columns.stream()
                        .filter(column -> column.name().equals(server.getColumn())
                                || column.constraints().stream().anyMatch(name -> name.equals(server.getConstraint())))
                        .toList();
        return Optional.of(new Objection(String.valueOf(server.getMessage()), concerned));
    }

    private static Column column(ResultSet row) throws SQLException {
        String type = row.getString(2);
        int modifier = row.getInt(3);
        Optional<Converter> converter = PostgresTypes.converter(type, modifier);
        String roundingTest =
                converter.isPresent() || modifier < 0 ? null : "v::" + row.getString(8) + " <> v::" + row.getString(9);
        return new Column(
                row.getString(1),
                type,
                converter.orElseGet(() -> PostgresTypes.other(type)),
                row.getBoolean(4),
                row.getBoolean(5),
                row.getBoolean(6),
                texts(row.getArray(7)),
                // Only types that have a modifier and an equality; an extension's may lack the second.
                type.matches("interval|timetz|_(numeric|varchar|bpchar|time.*|interval)") ? roundingTest : null);
    }

    private static List<String> texts(Array array) throws SQLException {
        return List.of((String[]) array.getArray());
    }
}
