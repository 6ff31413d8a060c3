package io.nightshift.jobs.internal.sql;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Runs small queries. */
public final class Queries {
    /** Makes a value of the current row. */
    @FunctionalInterface
    public interface RowFunction<T> {
        T apply(ResultSet row) throws SQLException;
    }

    private Queries() {}

    public static <T> List<T> list(Connection connection, String sql, RowFunction<T> each, Object... values)
            throws SQLException {
        try (PreparedStatement statement = connection.prepareStatement(sql)) {
            for (int i = 0; i < values.length; i++) {
                statement.setObject(i + 1, values[i]);
            }
            return list(statement, each);
        }
    }

    public static <T> List<T> list(PreparedStatement statement, RowFunction<T> each) throws SQLException {
        try (ResultSet rows = statement.executeQuery()) {
            var all = new ArrayList<T>();
            while (rows.next()) {
                all.add(each.apply(rows));
            }
            return all;
        }
    }

    /** Such as {@code (?, ?, ?)}. */
    public static String placeholders(int count) {
        return "(" + String.join(", ", Collections.nCopies(count, "?")) + ")";
    }
}
