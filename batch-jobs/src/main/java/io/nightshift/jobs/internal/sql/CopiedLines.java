package io.nightshift.jobs.internal.sql;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.nightshift.jobs.internal.mapping.CsvLine;
import io.nightshift.jobs.internal.mapping.Header;
import java.io.Serializable;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyOut;

/**
 * Rows that PostgreSQL writes as CSV itself, by COPY. A line that the CSV writer would spell the same is handed on
 * unparsed; any other becomes an ordinary row.
 */
final class CopiedLines {
    private static final String SEPARATORS = ",;|\t";
    private static final String CANCELLED = "57014";

    private final Selection rows;
    private final CopiedType[] types;
    private final int[] keyColumns;
    private final char separator;
    private final PGConnection connection;
    private final CopyOut copy;
    private final int[] ends;

    private CopiedLines(Selection rows, CopiedType[] types, char separator, PGConnection connection, String query)
            throws SQLException {
        this.rows = rows;
        this.types = types;
        this.keyColumns = rows.key().stream().mapToInt(rows.header()::indexOf).toArray();
        this.separator = separator;
        this.connection = connection;
        this.ends = new int[types.length];
        this.copy = connection
                .getCopyAPI()
                .copyOut("copy (" + query + ") to stdout (format csv, delimiter '" + separator + "')");
    }

    /** Empty unless the rows have a key and no parameters, and every column's type allows it. */
    static Optional<CopiedLines> open(Connection connection, Selection rows, char separator) throws SQLException {
        CopiedType[] types = rows.types().stream()
                .flatMap(type -> CopiedType.of(type).stream())
                .toArray(CopiedType[]::new);
        if (!(rows.dialect() instanceof Postgres)
                || !PostgresCopy.isPossible(connection)
                || SEPARATORS.indexOf(separator) < 0
                || types.length < rows.header().size()
                || !rows.key().stream().allMatch(name -> types[rows.header().indexOf(name)].suitsKey())) {
            return Optional.empty();
        }
        Optional<String> query = rows.literalQuery(IntStream.range(0, types.length)
                .mapToObj(i -> types[i].select(rows.header().names().get(i)))
                .collect(Collectors.joining(", ")));
        return query.isEmpty()
                ? Optional.empty()
                : Optional.of(
                        new CopiedLines(rows, types, separator, connection.unwrap(PGConnection.class), query.get()));
    }

    /** The next row, or null at the end. */
    @Nullable
    Fetched next() throws SQLException {
        byte[] line = copy.readFromCopy();
        if (line == null) {
            return null;
        }
        split(line, ends);
        boolean plain = true;
        for (int i = 0, from = 0; i < types.length; from = ends[i++] + 1) {
            plain &= from == ends[i] || types[i].isPlain(line, from, ends[i]);
        }
        var key = new Serializable[keyColumns.length];
        for (int i = 0; i < key.length; i++) {
            String text = field(line, ends, keyColumns[i]);
            if (text == null) {
                throw rows.notUnique(rows.key(), null);
            }
            key[i] = types[keyColumns[i]] == CopiedType.WHOLE ? (Serializable) Long.valueOf(text) : text;
        }
        return plain ? new Line(line, List.of(key)) : new Fetched(rows, values(line, ends), List.of(key));
    }

    /** Leaves the connection ready for its next user. */
    void close() throws SQLException {
        if (!copy.isActive()) {
            return;
        }
        connection.cancelQuery();
        try {
            while (copy.readFromCopy() != null) {
                // What the server sent before it heard of the end.
            }
        } catch (SQLException e) {
            if (!CANCELLED.equals(e.getSQLState())) {
                throw e;
            }
        }
    }

    /** Finds the index after each field. */
    private void split(byte[] line, int[] fieldEnds) {
        int field = 0;
        boolean quoted = false;
        for (int at = 0; at < line.length - 1; at++) {
            if (line[at] == '"') {
                quoted = !quoted;
            } else if (line[at] == separator && !quoted) {
                fieldEnds[field++] = at;
            }
        }
        fieldEnds[field] = line.length - 1;
    }

    private @Nullable Object[] values(byte[] line, int[] fieldEnds) {
        @Nullable Object[] values = new Object[types.length];
        for (int i = 0; i < values.length; i++) {
            String text = field(line, fieldEnds, i);
            values[i] = text == null ? null : types[i].parse(text);
        }
        return values;
    }

    private static @Nullable String field(byte[] line, int[] fieldEnds, int index) {
        int from = index == 0 ? 0 : fieldEnds[index - 1] + 1;
        int length = fieldEnds[index] - from;
        if (length == 0) {
            return null;
        }
        return line[from] == '"'
                ? new String(line, from + 1, length - 2, UTF_8).replace("\"\"", "\"")
                : new String(line, from, length, UTF_8);
    }

    private final class Line extends Fetched implements CsvLine {
        private static final Object[] UNPARSED = {};

        private final byte[] bytes;

        Line(byte[] bytes, List<Serializable> key) {
            super(rows, UNPARSED, key);
            this.bytes = bytes;
        }

        @Override
        public byte[] bytes() {
            return bytes;
        }

        @Override
        public char separator() {
            return separator;
        }

        @Override
        public Header columns() {
            return rows.header();
        }

        @Override
        public int weight() {
            return bytes.length;
        }

        @Override
        @Nullable
        Object[] values() {
            int[] fieldEnds = new int[types.length];
            split(bytes, fieldEnds);
            return CopiedLines.this.values(bytes, fieldEnds);
        }
    }
}
