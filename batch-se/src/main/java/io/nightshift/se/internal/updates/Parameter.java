package io.nightshift.se.internal.updates;

import java.math.BigDecimal;
import java.sql.Date;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Time;
import java.sql.Timestamp;
import java.time.temporal.Temporal;
import java.util.Calendar;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A call of a statement's setter, which can be made later, at another index and more than once. */
interface Parameter {
    void set(PreparedStatement statement, int index) throws SQLException;

    /** Null for a setter whose value might be used up or changed in the meantime, such as a stream. */
    @SuppressWarnings("JavaUtilDate") // JDBC takes these.
    static @Nullable Parameter of(String setter, @Nullable Object[] arguments) {
        Object value = arguments[1];
        Object detail = arguments.length == 3 ? arguments[2] : null;
        if (value == null || arguments.length > 3) {
            return null;
        }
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

    private static Parameter ofBytes(byte[] copy) {
        return (statement, index) -> statement.setBytes(index, copy);
    }

    private static Parameter ofTime(String setter, Object copy, @Nullable Object calendar) {
        var zone = (Calendar) calendar;
        return switch (setter) {
            case "setDate" -> (statement, index) -> statement.setDate(index, (Date) copy, zone);
            case "setTime" -> (statement, index) -> statement.setTime(index, (Time) copy, zone);
            default -> (statement, index) -> statement.setTimestamp(index, (Timestamp) copy, zone);
        };
    }

    private static @Nullable Parameter ofObject(Object value, @Nullable Object type) {
        return switch (type) {
            case null -> (statement, index) -> statement.setObject(index, value);
            case Integer code -> (statement, index) -> statement.setObject(index, value, code);
            default -> null;
        };
    }
}
