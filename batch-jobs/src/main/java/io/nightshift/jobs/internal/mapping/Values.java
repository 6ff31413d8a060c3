package io.nightshift.jobs.internal.mapping;

import io.nightshift.jobs.internal.Limits;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.temporal.Temporal;
import java.util.Collection;
import java.util.Date;
import java.util.HexFormat;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The one text of each value, which the converters read back exactly. */
public final class Values {
    private static final int MOST_SHOWN = 200;

    private Values() {}

    public static String text(Object value) {
        return switch (value) {
            case String text -> text;
            case Long whole -> whole.toString();
            case BigDecimal number ->
                Math.abs((long) number.scale()) > Limits.DIGITS ? number.toString() : number.toPlainString();
            case LocalDate date -> Dates.infinity(date) == 0 ? date.toString() : infinity(date);
            case LocalDateTime local ->
                Dates.infinity(local) == 0 ? local.toLocalDate() + " " + text(local.toLocalTime()) : infinity(local);
            case OffsetDateTime moment ->
                Dates.infinity(moment) == 0 ? text(moment.toLocalDateTime()) + moment.getOffset() : infinity(moment);
            case LocalTime time -> clock(time);
            case Instant instant -> text(instant.atOffset(ZoneOffset.UTC));
            case ZonedDateTime zoned -> text(zoned.toOffsetDateTime());
            case byte[] bytes -> "\\x" + HexFormat.of().formatHex(bytes);
            case Enum<?> constant -> constant.name();
            case Date legacy -> text(modern(legacy));
            default -> isNested(value) ? Json.write(value) : value.toString();
        };
    }

    /** Whether the value is a map, a collection, or an application's record or bean. */
    public static boolean isNested(Object value) {
        return value instanceof Map || value instanceof Collection || Shape.isStructure(value.getClass());
    }

    /** The value for a message: in quotes, on one line, and not too long. */
    public static String quoted(@Nullable Object value) {
        if (value == null) {
            return "no value";
        }
        String text = text(value);
        var shown = new StringBuilder("\"");
        text.codePoints().limit(MOST_SHOWN).forEach(c -> {
            if (Character.isISOControl(c) || Character.getType(c) == Character.SURROGATE) {
                shown.append(String.format("\\u%04x", c));
            } else {
                shown.appendCodePoint(c);
            }
        });
        return shown + (text.length() > MOST_SHOWN ? "...\" (" + text.length() + " characters)" : "\"");
    }

    /** Strips white space, the no-break kinds included. */
    public static String trim(String text) {
        int start = 0;
        int end = text.length();
        while (start < end && isSpace(text.charAt(start))) {
            start++;
        }
        while (start < end && isSpace(text.charAt(end - 1))) {
            end--;
        }
        return text.substring(start, end);
    }

    public static boolean isBlank(@Nullable Object value) {
        return value == null || (value instanceof String text && trim(text).isEmpty());
    }

    /** With seconds, and no zeros at the end of their fraction. */
    private static String clock(LocalTime time) {
        String text = time.toString();
        if (time.getNano() == 0) {
            return time.getSecond() == 0 ? text + ":00" : text;
        }
        int end = text.length();
        while (text.charAt(end - 1) == '0') {
            end--;
        }
        return text.substring(0, end);
    }

    private static boolean isSpace(char c) {
        return c <= ' ' ? Character.isWhitespace(c) : c >= '\u00a0' && Character.isSpaceChar(c);
    }

    private static String infinity(Temporal moment) {
        return Dates.infinity(moment) > 0 ? "infinity" : "-infinity";
    }

    @SuppressWarnings("JavaUtilDate")
    private static Object modern(java.util.Date legacy) {
        if (legacy instanceof java.sql.Date date) {
            return date.toLocalDate();
        } else if (legacy instanceof java.sql.Time time) {
            return time.toLocalTime();
        }
        return legacy instanceof java.sql.Timestamp timestamp ? timestamp.toLocalDateTime() : legacy.toInstant();
    }
}
