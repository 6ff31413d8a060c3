package io.nightshift.jobs.internal.sql;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.nightshift.NightshiftException;
import io.nightshift.jobs.internal.mapping.Header;
import io.nightshift.jobs.internal.mapping.Values;
import io.nightshift.spi.Names;
import java.io.Serializable;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The rows of a table or query, in the order of a key that is proved to tell them apart. */
public final class Selection {
    /**
     * What the user asks for.
     *
     * @param from the least value of the key's first column, or null
     * @param to its greatest value, or null
     */
    public record Request(
            @Nullable String table,
            @Nullable String query,
            @Nullable String where,
            List<String> key,
            @Nullable String from,
            @Nullable String to,
            Function<String, @Nullable Object> parameters) {}

    private final Request request;
    private final Dialect dialect;
    private final @Nullable Table table;
    private final NamedSql source;
    private final Header header;
    private final Dialect.Getter[] getters;
    private final List<String> types = new ArrayList<>();
    private final List<String> key;
    private final int[] keyColumns;

    public Selection(Connection connection, Request request) throws SQLException {
        if ((request.table() == null) == (request.query() == null)) {
            throw new NightshiftException("Give either the property 'table' or the property 'query'.");
        }
        this.request = request;
        dialect = Dialect.of(connection);
        table = request.table() == null ? null : Table.require(connection, request.table(), "");
        NamedSql rows = table == null ? NamedSql.parse(requireNonNull(request.query())) : new NamedSql("", List.of());
        NamedSql condition = NamedSql.parse(requireNonNullElse(request.where(), "true"));
        source = new NamedSql(
                " from " + (table == null ? "(" + rows.jdbc() + "\n)" : table.sqlName()) + " q where ("
                        + condition.jdbc() + "\n)",
                Stream.concat(rows.names().stream(), condition.names().stream()).toList());
        try (PreparedStatement statement = prepare(connection, "select *", " limit 0", List.of());
                ResultSet none = statement.executeQuery()) {
            ResultSetMetaData columns = none.getMetaData();
            var names = new ArrayList<String>();
            getters = new Dialect.Getter[columns.getColumnCount()];
            for (int i = 0; i < getters.length; i++) {
                names.add(columns.getColumnLabel(i + 1));
                types.add(columns.getColumnTypeName(i + 1));
                getters[i] = dialect.getter(columns, i + 1);
            }
            header = header(names);
        }
        key = orderOf(request.key(), header, table);
        keyColumns = key.stream().mapToInt(header::indexOf).toArray();
    }

    public Header header() {
        return header;
    }

    public Dialect dialect() {
        return dialect;
    }

    /** The names of the columns' types. */
    List<String> types() {
        return types;
    }

    /** Empty if there is none. */
    public List<String> key() {
        return key;
    }

    /** What errors call the rows. */
    public String name() {
        return table == null ? "the query" : "table '" + table.name() + "'";
    }

    /** Throws unless the key is never null and, if asked, never the same in two rows. */
    public void prove(Connection connection, List<String> columns, boolean unique) throws SQLException {
        boolean distinct = !unique || (table != null && table.keys().stream().anyMatch(columns::containsAll));
        if (distinct
                && table != null
                && columns.stream().allMatch(name -> table.column(name).required())
                && dialect instanceof Postgres) {
            return;
        }
        // SQLite lets a primary key be null, so it is asked even about those.
        String list = Dialect.quoteAll(columns);
        String nulls =
                columns.stream().map(name -> Dialect.quote(name) + " is null").collect(Collectors.joining(" or "));
        String faults = distinct ? " and (" + nulls + ")" : " group by " + list + " having count(*) > 1 or " + nulls;
        try (PreparedStatement statement = prepare(connection, "select " + list, faults + " limit 1", List.of());
                ResultSet fault = statement.executeQuery()) {
            if (fault.next()) {
                throw notUnique(columns, fault.getString(1));
            }
        }
    }

    public NightshiftException notUnique(List<String> columns, @Nullable Object value) {
        return new NightshiftException("The key " + columns + " does not tell the rows of " + name()
                + " apart: it repeats"
                + " or is null at " + Values.quoted(value) + ", so rows could be lost. Give a key that is unique and"
                + " never null, such as one that ends with the id.");
    }

    /**
     * The rows in order.
     *
     * @param after the key after which to begin; empty for the start
     * @param limit 0 for all
     */
    public PreparedStatement rows(Connection connection, List<Serializable> after, int limit) throws SQLException {
        var sql = new StringBuilder();
        var values = new ArrayList<Object>();
        if (request.from() != null) {
            sql.append(" and ").append(firstKeyColumn()).append(" >= ?");
            values.add(request.from());
        }
        if (request.to() != null) {
            sql.append(" and ").append(firstKeyColumn()).append(" <= ?");
            values.add(request.to());
        }
        if (!after.isEmpty()) {
            sql.append(" and (" + Dialect.quoteAll(key) + ") > " + Queries.placeholders(key.size()));
            values.addAll(after);
        }
        if (!key.isEmpty() || (table != null && table.stored())) {
            sql.append(" order by ").append(key.isEmpty() ? dialect.physicalOrder() : Dialect.quoteAll(key));
        }
        return prepare(connection, "select *", sql + (limit > 0 ? " limit " + limit : ""), values);
    }

    /** All rows in order, as plain SQL. Empty without a key, or if the query has anything for the driver to replace. */
    Optional<String> literalQuery(String selectList) {
        boolean literal = request.from() == null
                && request.to() == null
                && source.jdbc().chars().noneMatch(c -> c == '?' || c == '{');
        return literal && !key.isEmpty()
                ? Optional.of("select " + selectList + source.jdbc() + " order by " + Dialect.quoteAll(key))
                : Optional.empty();
    }

    /** The selection between a select list and what follows its conditions. */
    public PreparedStatement prepare(Connection connection, String before, String after, List<Object> values)
            throws SQLException {
        PreparedStatement statement = connection.prepareStatement(before + source.jdbc() + after);
        try {
            dialect.prepareReading(statement);
            int index = source.bind(statement, dialect, request.parameters());
            for (Object value : values) {
                dialect.bind(statement, index++, value);
            }
            return statement;
        } catch (SQLException | RuntimeException e) {
            statement.close();
            throw e;
        }
    }

    /** The row at which the result stands. */
    public Fetched fetch(ResultSet result) throws SQLException {
        @Nullable Object[] values = new Object[getters.length];
        for (int i = 0; i < values.length; i++) {
            values[i] = getters[i].get(result);
        }
        var keyValues = new Serializable[keyColumns.length];
        for (int i = 0; i < keyValues.length; i++) {
            Object value = values[keyColumns[i]];
            if (value == null) {
                throw notUnique(key, null);
            }
            keyValues[i] = value instanceof Long whole ? whole : dialect.key(result, keyColumns[i] + 1);
        }
        return new Fetched(this, values, Arrays.asList(keyValues));
    }

    public String firstKeyColumn() {
        if (key.isEmpty()) {
            throw new NightshiftException(
                    "There is no key to order " + name() + " by. Name its columns in the property 'key'.");
        }
        return Dialect.quote(key.get(0));
    }

    private static Header header(List<String> names) {
        try {
            return new Header(names);
        } catch (IllegalArgumentException e) {
            throw new NightshiftException("In the query, " + e.getMessage() + ". Give one another name with AS.", e);
        }
    }

    /** The columns named, then those of the table's own key to break ties. */
    private static List<String> orderOf(List<String> named, Header header, @Nullable Table table) {
        var key = new LinkedHashSet<String>();
        for (String name : named) {
            int index = Header.find(name, header.names());
            if (index < 0) {
                throw new NightshiftException(
                        "The key's column '" + name + "' is not selected." + Names.hint(name, header.names()));
            }
            key.add(header.names().get(index));
        }
        if (table != null && table.keys().stream().noneMatch(key::containsAll)) {
            table.rowKey().ifPresent(key::addAll);
        }
        return List.copyOf(key);
    }
}
