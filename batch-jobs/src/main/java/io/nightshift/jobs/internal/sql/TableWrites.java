package io.nightshift.jobs.internal.sql;

import io.nightshift.NightshiftException;
import io.nightshift.item.BadItemException;
import io.nightshift.jobs.internal.mapping.Unfit;
import io.nightshift.jobs.internal.mapping.Values;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Inserts or upserts converted rows in the fastest way that their number and the database allow. */
public final class TableWrites {
    // COPY costs more round trips than one prepared INSERT of several rows, which wins up to about here.
    private static final int MOST_ROWS_PER_INSERT = 50;
    private static final int MOST_PARAMETERS = 2000;

    private static final AtomicLong INSTANCES = new AtomicLong();

    // A pooled connection keeps a statement's parameter types by its text, even after the table has been altered.
    private final String tag = " -- " + INSTANCES.incrementAndGet();
    private final Table table;
    private final List<String> upsertKey;
    private List<Column> columns = List.of();
    private final Map<Integer, String> statements = new HashMap<>();
    private @Nullable PostgresCopy copy;

    /** @param upsertKey the columns on which rows are matched; none to insert */
    public TableWrites(Table table, List<String> upsertKey) {
        this.table = table;
        this.upsertKey = upsertKey;
    }

    /** The key for an upsert: the one named, or else the table's first. */
    public static List<String> upsertKey(Table table, List<String> named) {
        List<String> wanted =
                named.stream().map(name -> table.column(name).name()).toList();
        return table.keys().stream()
                .filter(key -> wanted.isEmpty() || Set.copyOf(key).equals(Set.copyOf(wanted)))
                .findFirst()
                .orElseThrow(() -> new NightshiftException("mode=upsert needs a primary key or a unique index"
                        + (wanted.isEmpty() ? "" : " on " + wanted) + ", and table '" + table.name() + "' has none."));
    }

    /**
     * The exception for a failed write: a {@link BadItemException} if a row is at fault.
     *
     * @param row the row, if only one was written
     */
    public static Exception explain(Dialect dialect, SQLException failure, @Nullable TableRow row) {
        Optional<Dialect.Objection> objection = dialect.objection(failure, row == null ? List.of() : row.columns());
        if (objection.isEmpty()) {
            return failure;
        }
        String subject = "";
        if (row != null) {
            List<Column> concerned = objection.get().columns().isEmpty()
                    ? row.columns()
                    : objection.get().columns();
            subject = concerned.stream()
                    .map(column -> "column '" + column.name() + "' with "
                            + Values.quoted(row.values()[row.columns().indexOf(column)]))
                    .collect(Collectors.joining(", ", "", ": "));
        }
        return new BadItemException(subject + objection.get().reason(), failure);
    }

    /** Writes in order. */
    @SuppressWarnings("ReferenceEquality") // Only a shortcut.
    public void write(Connection connection, List<TableRow> rows) throws Exception {
        try {
            for (int from = 0, to = 0; from < rows.size(); from = to) {
                use(rows.get(from).columns());
                while (to < rows.size()
                        && (rows.get(to).columns() == columns
                                || rows.get(to).columns().equals(columns))) {
                    to++;
                }
                writeAlike(connection, rows.subList(from, to));
            }
            if (table.defersChecks()) {
                // At the commit, a failure could no longer be traced to its row.
                try (Statement statement = connection.createStatement()) {
                    statement.execute("set constraints all immediate; set constraints all deferred");
                }
            }
        } catch (SQLException e) {
            throw explain(table.dialect(), e, rows.size() == 1 ? rows.get(0) : null);
        }
    }

    private void use(List<Column> next) {
        if (!next.equals(columns)) {
            List<String> names = next.stream().map(Column::name).toList();
            if (!names.containsAll(upsertKey)) {
                throw new NightshiftException("mode=upsert matches rows on " + upsertKey + ", and the input has only "
                        + names + ". Add the column, or name another unique key with key=.");
            }
            statements.clear();
            copy = null;
        }
        columns = next;
    }

    private void writeAlike(Connection connection, List<TableRow> rows) throws SQLException {
        checkValues(connection, rows);
        // One statement cannot upsert a key twice.
        boolean few = rows.size() <= MOST_ROWS_PER_INSERT && rows.size() * columns.size() <= MOST_PARAMETERS;
        if (upsertKey.isEmpty() && few) {
            try (PreparedStatement insert = connection.prepareStatement(statement(rows.size()))) {
                for (int i = 0; i < rows.size(); i++) {
                    bind(insert, i * columns.size(), rows.get(i));
                }
                insert.executeUpdate();
            }
        } else if (upsertKey.isEmpty() && table.copyable() && PostgresCopy.isPossible(connection)) {
            if (copy == null) {
                copy = new PostgresCopy(table, columns);
            }
            copy.write(connection, rows);
        } else {
            try (PreparedStatement insert = connection.prepareStatement(statement(1))) {
                for (TableRow row : rows) {
                    bind(insert, 0, row);
                    insert.addBatch();
                }
                insert.executeBatch();
            }
        }
    }

    private void checkValues(Connection connection, List<TableRow> rows) throws SQLException {
        for (int i = 0; i < columns.size(); i++) {
            Column column = columns.get(i);
            int index = i;
            if (upsertKey.contains(column.name()) && rows.stream().anyMatch(row -> row.values()[index] == null)) {
                throw new BadItemException("column '" + column.name() + "': expected a value to match on, found none");
            } else if (column.roundingTest() != null) {
                Object[] texts = rows.stream().map(row -> row.values()[index]).toArray();
                String sql = "select v from unnest(?) v where " + column.roundingTest() + " limit 1";
                List<String> rounded =
                        Queries.list(connection, sql, row -> row.getString(1), connection.createArrayOf("text", texts));
                if (!rounded.isEmpty()) {
                    throw new BadItemException(new Unfit("a value that its type holds without rounding or cutting")
                            .describe(column.name(), rounded.get(0)));
                }
            }
        }
    }

    private void bind(PreparedStatement statement, int offset, TableRow row) throws SQLException {
        for (int i = 0; i < row.values().length; i++) {
            table.dialect().bind(statement, offset + i + 1, row.values()[i]);
        }
    }

    private String statement(int rows) {
        return statements.computeIfAbsent(rows, count -> {
            List<String> names = columns.stream().map(Column::name).toList();
            String values = String.join(", ", Collections.nCopies(count, Queries.placeholders(names.size())));
            String insert = table.dialect().insertInto(table, Dialect.quoteAll(names)) + " values " + values;
            if (upsertKey.isEmpty()) {
                return insert + tag;
            }
            String changes = names.stream()
                    .filter(name -> !upsertKey.contains(name))
                    .map(name -> Dialect.quote(name) + " = excluded." + Dialect.quote(name))
                    .collect(Collectors.joining(", "));
            return insert + " on conflict (" + Dialect.quoteAll(upsertKey) + ") do "
                    + (changes.isEmpty() ? "nothing" : "update set " + changes) + tag;
        });
    }
}
