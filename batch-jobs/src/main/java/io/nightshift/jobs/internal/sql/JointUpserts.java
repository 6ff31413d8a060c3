package io.nightshift.jobs.internal.sql;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Tells whether PostgreSQL upserts rows in one statement just as it would one by one. */
final class JointUpserts {
    /** Two converted values of these types are the same key only if they are equal in Java. */
    private static final String EXACT_TYPES = "int[248]|text|varchar|uuid|date";

    // Each of these could make two keys one, or would judge a row by those after it in the statement.
    private static final String ROWS_ARE_INDEPENDENT = """
            select not exists (select from pg_trigger where tgrelid = c.oid and not tgisinternal)
              and not exists (select from pg_index join pg_collation l on l.oid = any(indcollation)
                              where indrelid = c.oid and not collisdeterministic)
              and not exists (select from pg_constraint where conrelid = c.oid and (condeferrable or confrelid = c.oid))
              and not exists (select from pg_constraint
                                join pg_attribute on attrelid = confrelid and attnum = any(confkey)
                              where confrelid = c.oid and attname::text <> all(?))
            from pg_class c where oid = ?::regclass""";

    private final Table table;
    private final List<String> key;
    private @Nullable Boolean tableAllows;

    JointUpserts(Table table, List<String> key) {
        this.table = table;
        this.key = key;
    }

    /** For rows that have the same columns, the key's among them. */
    boolean arePossible(Connection connection, List<TableRow> rows) throws SQLException {
        if (tableAllows == null) {
            tableAllows = table.copyable()
                    && table.stored()
                    && key.stream().allMatch(name -> table.column(name).type().matches(EXACT_TYPES))
                    && Queries.list(
                                    connection,
                                    ROWS_ARE_INDEPENDENT,
                                    row -> row.getBoolean(1),
                                    connection.createArrayOf("text", key.toArray()),
                                    table.sqlName())
                            .getFirst();
        }
        return tableAllows && haveDistinctKeys(rows);
    }

    /** One statement cannot upsert a key twice. */
    private boolean haveDistinctKeys(List<TableRow> rows) {
        List<String> names =
                rows.getFirst().columns().stream().map(Column::name).toList();
        int[] places = key.stream().mapToInt(names::indexOf).toArray();
        var seen = new HashSet<List<@Nullable Object>>();
        for (TableRow row : rows) {
            var values = new ArrayList<@Nullable Object>(places.length);
            for (int place : places) {
                values.add(row.values()[place]);
            }
            if (!seen.add(values)) {
                return false;
            }
        }
        return true;
    }
}
