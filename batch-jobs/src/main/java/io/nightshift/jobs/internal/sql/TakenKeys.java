package io.nightshift.jobs.internal.sql;

import io.nightshift.item.BadItemException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Once PostgreSQL has refused a duplicate key, looks up which of a write's keys are taken, with one query. Finding each
 * by failed writes would cost many round trips per row.
 */
final class TakenKeys {
    private static final String UNIQUE_VIOLATION = "23505";
    private static final String PLAIN_TYPES = "int[248]|numeric|text|varchar|bpchar|uuid|date|timestamp(tz)?";
    private static final int MOST_LOOKS_IN_VAIN = 16;

    // A trigger could change the key or drop the row, so only the insert itself would tell.
    private static final String IS_PREDICTABLE = "select has_table_privilege(c.oid, 'select') and not exists"
            + " (select from pg_trigger where tgrelid = c.oid and not tgisinternal) from pg_class c where oid = ?::regclass";

    private final Table table;
    private Dialect.@Nullable Objection violated;
    private @Nullable Boolean predictable;
    private int looksLeft;

    TakenKeys(Table table) {
        this.table = table;
    }

    /** Learns of a failed insert into these columns. */
    void failed(SQLException failure, List<Column> columns) {
        if (UNIQUE_VIOLATION.equals(failure.getSQLState()) && table.copyable() && !table.defersChecks()) {
            violated = table.dialect()
                    .objection(failure, columns)
                    .filter(objection -> isPlainKey(objection.columns()))
                    .orElse(null);
            looksLeft = MOST_LOOKS_IN_VAIN;
        }
    }

    /** Why each row with a taken key would be refused, by its index. Empty also when it does not look. */
    SortedMap<Integer, BadItemException> among(Connection connection, List<TableRow> rows) throws SQLException {
        var taken = new TreeMap<Integer, BadItemException>();
        Dialect.Objection objection = violated;
        if (objection == null || looksLeft == 0 || rows.size() == 1 || !isPredictable(connection)) {
            return taken;
        }
        List<Column> key = objection.columns();
        var values = new Object[key.size()];
        for (int i = 0; i < values.length; i++) {
            values[i] = connection.createArrayOf("text", texts(rows, key.get(i)));
        }
        for (int index : Queries.list(connection, query(key), row -> row.getInt(1) - 1, values)) {
            taken.put(index, new BadItemException(objection.about(rows.get(index))));
        }
        looksLeft = taken.isEmpty() ? looksLeft - 1 : MOST_LOOKS_IN_VAIN;
        return taken;
    }

    /** The same for rows whose key an earlier one has. They are refused only if that one is stored. Call {@link #among} first. */
    SortedMap<Integer, BadItemException> repeatedIn(List<TableRow> rows) {
        var repeated = new TreeMap<Integer, BadItemException>();
        Dialect.Objection objection = violated;
        if (objection == null || looksLeft == 0 || !Boolean.TRUE.equals(predictable)) {
            return repeated;
        }
        List<@Nullable String[]> columns =
                objection.columns().stream().map(column -> texts(rows, column)).toList();
        var seen = new HashSet<List<@Nullable String>>();
        for (int i = 0; i < rows.size(); i++) {
            var key = new ArrayList<@Nullable String>();
            for (@Nullable String[] column : columns) {
                key.add(column[i]);
            }
            if (!key.contains(null) && !seen.add(key)) {
                repeated.put(i, new BadItemException(objection.about(rows.get(i))));
                looksLeft = MOST_LOOKS_IN_VAIN;
            }
        }
        return repeated;
    }

    private boolean isPlainKey(List<Column> columns) {
        Set<String> names = columns.stream().map(Column::name).collect(Collectors.toSet());
        return columns.stream().allMatch(column -> column.type().matches(PLAIN_TYPES))
                && table.keys().stream().anyMatch(key -> Set.copyOf(key).equals(names));
    }

    private boolean isPredictable(Connection connection) throws SQLException {
        if (predictable == null) {
            predictable = Queries.list(connection, IS_PREDICTABLE, row -> row.getBoolean(1), table.sqlName())
                    .get(0);
        }
        return predictable;
    }

    /** The limit keeps each look-up on the key's index. */
    private String query(List<Column> key) {
        var arrays = new StringJoiner(", ");
        var names = new StringJoiner(", ");
        var matches = new StringJoiner(" and ");
        for (int i = 0; i < key.size(); i++) {
            arrays.add("?::text[]::" + key.get(i).type() + "[]");
            names.add("k" + i);
            matches.add("t." + Dialect.quote(key.get(i).name()) + " = v.k" + i);
        }
        return "select v.n from unnest(" + arrays + ") with ordinality v (" + names + ", n), lateral (select from "
                + table.sqlName() + " t where " + matches + " limit 1) found";
    }

    private static @Nullable String[] texts(List<TableRow> rows, Column column) {
        @Nullable String[] texts = new String[rows.size()];
        for (int i = 0; i < texts.length; i++) {
            int index = rows.get(i).columns().indexOf(column);
            Object value = index < 0 ? null : rows.get(i).values()[index];
            texts[i] = value == null ? null : PostgresTypes.text(value);
        }
        return texts;
    }
}
