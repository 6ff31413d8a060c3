package io.nightshift.jobs.internal.sql;

import static io.nightshift.jobs.internal.mapping.Converters.ANY;
import static java.util.Objects.requireNonNullElse;

import io.nightshift.jobs.internal.mapping.Converter;
import io.nightshift.jobs.internal.mapping.Converter.Kind;
import io.nightshift.jobs.internal.mapping.Converters;
import io.nightshift.jobs.internal.mapping.Dates;
import io.nightshift.jobs.internal.mapping.Json;
import io.nightshift.jobs.internal.mapping.JsonText;
import io.nightshift.jobs.internal.mapping.Numbers;
import io.nightshift.jobs.internal.mapping.Unfit;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.temporal.Temporal;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * How values go into and come out of SQLite's columns.
 *
 * <p>SQLite takes any value for any column, and turns what looks like a number into one. So the declared type is
 * enforced here, and a value that the column would not give back is refused.
 */
final class SqliteTypes {
    private static final Pattern SIZE = Pattern.compile("\\(\\s*(\\d{1,9})\\s*(?:,\\s*(\\d{1,9})\\s*)?\\)");
    private static final Pattern NUMBER = Pattern.compile("\\s*[-+]?(?:\\d+\\.?\\d*|\\.\\d+)(?:[eE][-+]?\\d+)?\\s*");
    private static final int EXACT_DIGITS = 15;
    private static final int LONG_DIGITS = 19;

    private SqliteTypes() {}

    /** The first tests are in the order of SQLite's rules for a column's affinity. */
    static Converter converter(String declared) {
        String type = declared.toUpperCase(Locale.ROOT);
        Matcher size = SIZE.matcher(type);
        int precision = size.find() ? Integer.parseInt(size.group(1)) : ANY;
        if (type.contains("INT")) {
            return type.contains("POINT") || type.contains("INTERVAL")
                    ? unlessRetyped()
                    : Converters.whole(Long.MIN_VALUE, Long.MAX_VALUE);
        } else if (type.matches(".*(CHAR|CLOB|TEXT).*")) {
            return Converters.unicodeText(precision, true);
        } else if (type.contains("BLOB") || type.equals("BYTEA")) {
            return Converters.bytes();
        } else if (type.isEmpty()) {
            return new Converter(Kind.OTHER, (value, notation) -> value);
        } else if (type.matches(".*(REAL|FLOA|DOUB).*")) {
            return Converters.floating(false).then(SqliteTypes::notNaN);
        } else if (type.matches("(DEC|NUM|MONEY).*")) {
            int scale = precision == ANY ? ANY : Integer.parseInt(requireNonNullElse(size.group(2), "0"));
            return Converters.decimal(precision, scale).then(number -> storable((BigDecimal) number));
        } else if (type.startsWith("TIMESTAMP") || type.startsWith("DATETIME")) {
            return timestamp();
        }
        return switch (type) {
            case "BOOL", "BOOLEAN" -> Converters.truth();
            case "DATE" -> Converters.date();
            case "TIME" -> Converters.time(ANY);
            case "UUID" -> Converters.uuid();
            case "JSON", "JSONB" -> Converters.orNull(unlessRetyped()).then(SqliteTypes::validJson);
            default -> unlessRetyped();
        };
    }

    static Dialect.Getter getter(String declared, int index) {
        String type = declared.toUpperCase(Locale.ROOT);
        boolean truth = type.startsWith("BOOL");
        boolean date = type.equals("DATE");
        boolean json = type.startsWith("JSON");
        boolean decimal = type.matches("(DEC|NUM|MONEY).*");
        return row -> {
            Object value = row.getObject(index);
            if (value instanceof Integer small) {
                return truth && (small == 0 || small == 1) ? (Object) (small == 1) : (Object) small.longValue();
            } else if (date && value instanceof String text) {
                return dateOrText(text);
            } else if (decimal && value instanceof Double real && Double.isFinite(real)) {
                BigDecimal shortest = new BigDecimal(real).round(new MathContext(EXACT_DIGITS));
                return shortest.doubleValue() == real ? shortest.stripTrailingZeros() : BigDecimal.valueOf(real);
            }
            return json && value instanceof String source && isJson(source) ? new JsonText(source) : value;
        };
    }

    private static Object dateOrText(String text) {
        try {
            return Dates.iso(text) instanceof LocalDate date ? date : text;
        } catch (DateTimeException e) {
            return text;
        }
    }

    /** A Long or a Double, as a numeric column keeps it. */
    private static Object storable(BigDecimal number) {
        if (Numbers.hasScale(number, 0)
                && Numbers.wholeDigits(number) <= LONG_DIGITS
                && number.toBigInteger().bitLength() < Long.SIZE) {
            return number.longValue();
        }
        double nearest = number.doubleValue();
        if ((number.precision() > EXACT_DIGITS || Math.abs(number.scale()) > EXACT_DIGITS)
                && !(Double.isFinite(nearest)
                        && (BigDecimal.valueOf(nearest).compareTo(number) == 0
                                || new BigDecimal(nearest)
                                                .round(new MathContext(EXACT_DIGITS))
                                                .compareTo(number)
                                        == 0))) {
            throw new Unfit("at most " + EXACT_DIGITS + " significant digits, since SQLite would round more"
                    + " (a text column keeps them all)");
        }
        return nearest;
    }

    /** Keeps ISO 8601 text as it is, with or without an offset, and gives other spellings that form. */
    private static Converter timestamp() {
        return new Converter(Kind.DATE, (value, notation) -> {
            Temporal moment = Dates.read(value, notation, "a timestamp such as 2026-01-31 22:00:00");
            return moment != null && value instanceof String text && moment.equals(Dates.iso(text)) ? text : moment;
        });
    }

    /** For a column of an unknown type, which has numeric affinity. */
    private static Converter unlessRetyped() {
        return Converters.unicodeText(ANY, true).then(value -> {
            String text = (String) value;
            if (NUMBER.matcher(text).matches()
                    && (text.length() > 2 * LONG_DIGITS
                            || text.matches(".*[eE].*")
                            || !storable(new BigDecimal(text.strip()))
                                    .toString()
                                    .equals(text))) {
                throw new Unfit("a value that SQLite does not turn into a number (declare the column as text)");
            }
            return text;
        });
    }

    private static Object validJson(Object source) {
        Json.parse((String) source);
        return source;
    }

    private static boolean isJson(String source) {
        try {
            validJson(source);
            return true;
        } catch (Unfit e) {
            return false;
        }
    }

    private static Object notNaN(Object number) {
        if (((Double) number).isNaN()) {
            throw new Unfit("a number, since SQLite would store NULL");
        }
        return number;
    }
}
