package io.nightshift.persistence.internal;

import java.sql.Timestamp;
import java.time.Instant;
import java.time.temporal.TemporalAccessor;
import java.util.Collection;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reads the values of a native query, whose Java types differ between databases and JPA providers. On SQLite an expression takes the type of its first row, so a text expression must never be null. */
final class Columns {
    private Columns() {}

    static long number(Object value) {
        return ((Number) value).longValue();
    }

    static @Nullable Long numberOrNull(@Nullable Object value) {
        return value == null ? null : number(value);
    }

    static boolean truth(Object value) {
        return value instanceof Boolean truth ? truth : number(value) != 0;
    }

    static Instant instant(Object value) {
        if (value instanceof Timestamp timestamp) {
            return timestamp.toInstant();
        }
        return value instanceof TemporalAccessor time ? Instant.from(time) : Instant.parse(value.toString());
    }

    static @Nullable Instant instantOrNull(@Nullable Object value) {
        return value == null ? null : instant(value);
    }

    /** Ids for an {@code in} condition. */
    static String list(Collection<Long> ids) {
        return ids.stream().map(String::valueOf).collect(Collectors.joining(",", "(", ")"));
    }
}
