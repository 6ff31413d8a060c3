package io.nightshift.jobs.internal.sql;

import io.nightshift.NightshiftException;
import io.nightshift.item.BadItemException;
import io.nightshift.jobs.internal.mapping.Unfit;
import io.nightshift.spi.StatementWriter;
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
import java.util.SortedMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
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
    private final TakenKeys takenKeys;
    private final JointUpserts jointUpserts;
    private List<Column> columns = List.of();
    private final Map<Integer, String> statements = new HashMap<>();
    private @Nullable PostgresCopy copy;
    private boolean checksRounding;

    private record Insert(String sql, Dialect dialect, List<TableRow> rows) implements StatementWriter.Write {
        @Override
        public int bind(PreparedStatement statement) throws SQLException {
            int count = 0;
            for (TableRow row : rows) {
                count = TableWrites.bind(statement, dialect, count, row);
            }
            return count;
        }
    }

    /** @param upsertKey the columns on which rows are matched; none to insert */
    public TableWrites(Table table, List<String> upsertKey) {
        this.table = table;
        this.upsertKey = upsertKey;
        this.takenKeys = new TakenKeys(table);
        this.jointUpserts = new JointUpserts(table, upsertKey);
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
        return new BadItemException(
                row == null ? objection.get().reason() : objection.get().about(row), failure);
    }

    /**
     * Why each row that is known to have a taken key would be refused, by its index. If there is one, other rows may
     * have been written, and the caller must fail the write.
     */
    public SortedMap<Integer, BadItemException> takenKeys(Connection connection, List<TableRow> rows) throws Exception {
        SortedMap<Integer, BadItemException> stored = takenKeys.among(connection, rows);
        if (!stored.isEmpty()) {
            return stored;
        }
        SortedMap<Integer, BadItemException> repeated = takenKeys.repeatedIn(rows);
        if (!repeated.isEmpty()) {
            // A repeat is good if the first row with its key is bad, which only writing that shows.
            write(
                    connection,
                    IntStream.range(0, rows.size())
                            .filter(index -> !repeated.containsKey(index))
                            .mapToObj(rows::get)
                            .toList());
        }
        return repeated;
    }

    /** Writes in order. */
    public void write(Connection connection, List<TableRow> rows) throws Exception {
        try {
            for (int from = 0, to = 0; from < rows.size(); from = to) {
                use(rows.get(from).columns());
                to = alikeUntil(rows, from);
                writeAlike(connection, rows.subList(from, to));
            }
            if (table.defersChecks()) {
                // At the commit, a failure could no longer be traced to its row.
                try (Statement statement = connection.createStatement()) {
                    statement.execute("set constraints all immediate; set constraints all deferred");
                }
            }
        } catch (SQLException e) {
            if (upsertKey.isEmpty()) {
                takenKeys.failed(e, columns);
            }
            throw explain(table.dialect(), e, rows.size() == 1 ? rows.get(0) : null);
        }
    }

    /** Whether so many rows could go into one statement. */
    public static boolean mayBeFew(int rows) {
        return rows <= MOST_ROWS_PER_INSERT;
    }

    /** The one statement that inserts these rows on PostgreSQL, if they are few, alike, and need no other. */
    public Optional<StatementWriter.Write> statementFor(List<TableRow> rows) {
        use(rows.get(0).columns());
        if (!table.copyable()
                || table.defersChecks()
                || !upsertKey.isEmpty()
                || !areFew(rows)
                || checksRounding
                || alikeUntil(rows, 0) < rows.size()) {
            return Optional.empty();
        }
        return Optional.of(new Insert(statement(rows.size()), table.dialect(), rows));
    }

    @SuppressWarnings("ReferenceEquality") // Only a shortcut.
    private int alikeUntil(List<TableRow> rows, int from) {
        int to = from;
        while (to < rows.size()
                && (rows.get(to).columns() == columns || rows.get(to).columns().equals(columns))) {
            to++;
        }
        return to;
    }

    private boolean areFew(List<TableRow> rows) {
        return mayBeFew(rows.size()) && rows.size() * columns.size() <= MOST_PARAMETERS;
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
            checksRounding = next.stream().anyMatch(column -> column.roundingTest() != null);
        }
        columns = next;
    }

    private void writeAlike(Connection connection, List<TableRow> rows) throws SQLException {
        checkValues(connection, rows);
        if (!upsertKey.isEmpty()) {
            boolean joint = rows.size() > 1 && jointUpserts.arePossible(connection, rows);
            writeBatch(
                    connection,
                    rows,
                    joint ? Math.clamp(MOST_PARAMETERS / columns.size(), 1, MOST_ROWS_PER_INSERT) : 1);
        } else if (areFew(rows)) {
            writeStatement(connection, rows);
        } else if (table.copyable() && PostgresCopy.isPossible(connection)) {
            if (copy == null) {
                copy = new PostgresCopy(table, columns);
            }
            copy.write(connection, rows);
        } else {
            writeBatch(connection, rows, 1);
        }
    }

    private void writeStatement(Connection connection, List<TableRow> rows) throws SQLException {
        var all = new Insert(statement(rows.size()), table.dialect(), rows);
        try (PreparedStatement insert = connection.prepareStatement(all.sql())) {
            all.bind(insert);
            insert.executeUpdate();
        }
    }

    private void writeBatch(Connection connection, List<TableRow> rows, int perStatement) throws SQLException {
        int batched = rows.size() - rows.size() % perStatement;
        if (batched > 0) {
            try (PreparedStatement insert = connection.prepareStatement(statement(perStatement))) {
                for (int i = 0; i < batched; i++) {
                    bind(insert, table.dialect(), i % perStatement * columns.size(), rows.get(i));
                    if ((i + 1) % perStatement == 0) {
                        insert.addBatch();
                    }
                }
                insert.executeBatch();
            }
        }
        if (batched < rows.size()) {
            writeStatement(connection, rows.subList(batched, rows.size()));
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

    /** Returns the offset after the row. */
    private static int bind(PreparedStatement statement, Dialect dialect, int offset, TableRow row)
            throws SQLException {
        for (int i = 0; i < row.values().length; i++) {
            dialect.bind(statement, offset + i + 1, row.values()[i]);
        }
        return offset + row.values().length;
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
