package io.nightshift.persistence.internal;

import java.sql.Timestamp;
import java.time.Instant;
import java.util.Collection;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reads the values of {@link Session#rows}, whose Java types differ between the databases. */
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
        return Instant.parse(value.toString());
    }

    static @Nullable Instant instantOrNull(@Nullable Object value) {
        return value == null ? null : instant(value);
    }

    /** Ids for an {@code in} condition. */
    static String list(Collection<Long> ids) {
        return ids.stream().map(String::valueOf).collect(Collectors.joining(",", "(", ")"));
    }
}
