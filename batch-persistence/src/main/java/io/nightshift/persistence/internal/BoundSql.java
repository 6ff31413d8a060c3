package io.nightshift.persistence.internal;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A statement as JDBC takes it: bare question marks, and a value for each. */
record BoundSql(String sql, List<@Nullable Object> values) {
    /** From parameters that are written {@code ?1}, {@code ?2} and so on, or all as a bare {@code ?}. */
    static BoundSql of(String sql, @Nullable Object[] arguments) {
        var bare = new StringBuilder(sql.length());
        var values = new ArrayList<@Nullable Object>();
        int from = 0;
        for (int mark = sql.indexOf('?'); mark >= 0; mark = sql.indexOf('?', from)) {
            bare.append(sql, from, mark + 1);
            from = mark + 1;
            while (from < sql.length() && Character.isDigit(sql.charAt(from))) {
                from++;
            }
            values.add(arguments[from == mark + 1 ? values.size() : Integer.parseInt(sql, mark + 1, from, 10) - 1]);
        }
        return new BoundSql(bare.append(sql, from, sql.length()).toString(), values);
    }

    /** Both in one text, for a driver that takes several statements at once. */
    BoundSql then(BoundSql next) {
        var all = new ArrayList<@Nullable Object>(values);
        all.addAll(next.values);
        return new BoundSql(sql + ";" + next.sql, all);
    }
}
