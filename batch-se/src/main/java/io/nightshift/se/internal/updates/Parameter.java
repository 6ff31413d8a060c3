package io.nightshift.se.internal.updates;

import java.math.BigDecimal;
import java.sql.Date;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Time;
import java.sql.Timestamp;
import java.sql.Types;
import java.time.temporal.Temporal;
import java.util.Calendar;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A call of a statement's setter, which can be made later, at another index and more than once.
 *
 * @param type the value's class; null for SQL's null
 */
record Parameter(@Nullable Class<?> type, Setter setter) {
    /** The driver sends values of these classes with a type. A null of no type goes with any other. */
    private static final Map<Class<?>, Integer> SQL_TYPES = Map.of(
            String.class, Types.VARCHAR,
            Long.class, Types.BIGINT,
            Integer.class, Types.INTEGER,
            Short.class, Types.SMALLINT,
            Byte.class, Types.SMALLINT,
            Boolean.class, Types.BOOLEAN,
            Double.class, Types.DOUBLE,
            Float.class, Types.REAL,
            BigDecimal.class, Types.NUMERIC,
            byte[].class, Types.BINARY);

    interface Setter {
        void set(PreparedStatement statement, int index) throws SQLException;
    }

    /** Null for a setter whose value might be used up or changed in the meantime, such as a stream. */
    static @Nullable Parameter of(String name, @Nullable Object[] arguments) {
        Object value = arguments[1];
        if (value == null || arguments.length > 3) {
            return null;
        }
        Setter setter = setter(name, value, arguments.length == 3 ? arguments[2] : null);
        return setter == null ? null : new Parameter(name.equals("setNull") ? null : value.getClass(), setter);
    }

    /** A null that changes nothing about the type which a column of VALUES takes from values of that class. */
    static Parameter nullAmong(Class<?> values) {
        int sqlType = SQL_TYPES.getOrDefault(values, Types.OTHER);
        return new Parameter(null, (statement, index) -> statement.setNull(index, sqlType));
    }

    @SuppressWarnings("JavaUtilDate") // JDBC takes these.
    private static @Nullable Setter setter(String setter, Object value, @Nullable Object detail) {
        return switch (setter) {
            case "setNull" -> (statement, index) -> statement.setNull(index, (int) value, (String) detail);
            case "setString" -> (statement, index) -> statement.setString(index, (String) value);
            case "setLong" -> (statement, index) -> statement.setLong(index, (long) value);
            case "setInt" -> (statement, index) -> statement.setInt(index, (int) value);
            case "setShort" -> (statement, index) -> statement.setShort(index, (short) value);
            case "setByte" -> (statement, index) -> statement.setByte(index, (byte) value);
            case "setBoolean" -> (statement, index) -> statement.setBoolean(index, (boolean) value);
            case "setDouble" -> (statement, index) -> statement.setDouble(index, (double) value);
            case "setFloat" -> (statement, index) -> statement.setFloat(index, (float) value);
            case "setBigDecimal" -> (statement, index) -> statement.setBigDecimal(index, (BigDecimal) value);
            case "setBytes" -> ofBytes(((byte[]) value).clone());
            case "setDate", "setTime", "setTimestamp" -> ofTime(setter, ((java.util.Date) value).clone(), detail);
            case "setObject" -> value instanceof Temporal || value instanceof UUID ? ofObject(value, detail) : null;
            default -> null;
        };
    }

    private static Setter ofBytes(byte[] copy) {
        return (statement, index) -> statement.setBytes(index, copy);
    }

    private static Setter ofTime(String setter, Object copy, @Nullable Object calendar) {
        var zone = (Calendar) calendar;
        return switch (setter) {
            case "setDate" -> (statement, index) -> statement.setDate(index, (Date) copy, zone);
            case "setTime" -> (statement, index) -> statement.setTime(index, (Time) copy, zone);
            default -> (statement, index) -> statement.setTimestamp(index, (Timestamp) copy, zone);
        };
    }

    private static @Nullable Setter ofObject(Object value, @Nullable Object type) {
        return switch (type) {
            case null -> (statement, index) -> statement.setObject(index, value);
            case Integer code -> (statement, index) -> statement.setObject(index, value, code);
            default -> null;
        };
    }
}
