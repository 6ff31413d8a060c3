package io.nightshift.jobs.internal.sql;

import static io.nightshift.jobs.internal.mapping.Converters.ANY;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.nightshift.jobs.internal.mapping.Converter;
import io.nightshift.jobs.internal.mapping.Converters;
import io.nightshift.jobs.internal.mapping.Dates;
import io.nightshift.jobs.internal.mapping.JsonText;
import io.nightshift.jobs.internal.mapping.Unfit;
import io.nightshift.jobs.internal.mapping.Values;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.time.temporal.Temporal;
import java.util.Collection;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** How values go into and come out of PostgreSQL's types. */
final class PostgresTypes {
    private static final int MICRO_DIGITS = 6;
    private static final int MODIFIER_OFFSET = 4;
    private static final int NAME_LENGTH = 63;
    private static final int MOST_WHOLE_DIGITS = 131_072;
    private static final int MOST_DECIMAL_PLACES = 16_383;
    private static final int FIRST_YEAR = -4712;
    private static final int LAST_YEAR = 294_276;

    private PostgresTypes() {}

    /** Empty for a type that only the server can read. */
    static Optional<Converter> converter(String type, int modifier) {
        int digits = modifier < 0 ? MICRO_DIGITS : modifier;
        return Optional.ofNullable(
                switch (type) {
                    case "int2" -> Converters.whole(Short.MIN_VALUE, Short.MAX_VALUE);
                    case "int4" -> Converters.whole(Integer.MIN_VALUE, Integer.MAX_VALUE);
                    case "int8" -> Converters.whole(Long.MIN_VALUE, Long.MAX_VALUE);
                    case "numeric" -> Converters.orSpecial(numeric(modifier));
                    case "float4" -> Converters.floating(true);
                    case "float8" -> Converters.floating(false);
                    case "bool" -> Converters.truth();
                    case "text" -> storableText(ANY);
                    case "varchar", "bpchar" -> storableText(modifier < 0 ? ANY : modifier - MODIFIER_OFFSET);
                    case "enum", "json", "jsonb" -> Converters.orNull(storableText(ANY));
                    case "date" -> Converters.date().then(PostgresTypes::inRange);
                    case "timestamp" -> Converters.localTimestamp(digits).then(PostgresTypes::inRange);
                    case "timestamptz" -> Converters.offsetTimestamp(digits).then(PostgresTypes::inRange);
                    case "time" -> endOfDayOr(Converters.time(digits));
                    case "uuid" -> Converters.uuid();
                    case "bytea" -> Converters.bytes();
                    default -> null;
                });
    }

    /** Leaves the text to the type's own input function, but refuses what that is known to round or cut. */
    static Converter other(String type) {
        Converter text = storableText(ANY);
        Pattern lossy = switch (type) {
            case "money" -> Pattern.compile("\\.\\d\\d0*[1-9]|,\\d{1,2}\\D*$");
            case "interval", "timetz", "tsrange", "tstzrange", "_interval", "_time", "_timestamp", "_timestamptz" ->
                Pattern.compile("\\.\\d{6}0*[1-9]");
            case "char" -> Pattern.compile("^(?!\\\\\\d{3}$)(?:..|\\P{ASCII})", Pattern.DOTALL);
            default -> null;
        };
        var checked = new Converter(Converter.Kind.OTHER, (value, notation) -> {
            Object given = type.startsWith("_") && value instanceof Collection<?> items ? array(items) : value;
            String result = String.valueOf(text.convert(given, notation));
            if ((lossy != null && lossy.matcher(result).find())
                    || (type.equals("name") && result.getBytes(UTF_8).length > NAME_LENGTH)) {
                throw new Unfit("a value that the type " + type + " holds without rounding or cutting");
            }
            return result;
        });
        boolean mayBeEmpty = type.matches("citext|name|char|xml|hstore|ltree|tsvector|tsquery|varbit");
        return mayBeEmpty ? checked : Converters.orNull(checked);
    }

    /** A value as the server's input functions take it. */
    static String text(Object value) {
        String text = Values.text(value);
        if (value instanceof Temporal moment
                && !text.endsWith("infinity")
                && (text.charAt(0) == '+' || text.charAt(0) == '-' || text.startsWith("0000"))) {
            int year = moment.get(ChronoField.YEAR);
            return String.format(Locale.ROOT, "%04d", year > 0 ? year : 1 - year)
                    + text.substring(text.indexOf('-', 1))
                    + (year > 0 ? "" : " BC");
        }
        return text;
    }

    static Dialect.Getter getter(String type, int index) {
        return switch (type) {
            case "int2", "int4", "int8", "smallserial", "serial", "bigserial" ->
                row -> {
                    long value = row.getLong(index);
                    return row.wasNull() ? null : value;
                };
            case "numeric", "float4", "float8", "bool", "uuid" -> row -> row.getObject(index);
            case "bytea" -> row -> row.getBytes(index);
            case "date" -> parsing(index, PostgresTypes::date);
            case "timestamp" -> parsing(index, PostgresTypes::timestamp);
            case "timestamptz" -> parsing(index, PostgresTypes::instant);
            case "json", "jsonb" -> parsing(index, JsonText::new);
            default -> row -> row.getString(index);
        };
    }

    static Temporal date(String text) {
        return moment(text, LocalDate.MIN, LocalDate.MAX);
    }

    static Temporal timestamp(String text) {
        return moment(text, LocalDateTime.MIN, LocalDateTime.MAX);
    }

    /** In UTC. */
    static Temporal instant(String text) {
        var moment = (OffsetDateTime) moment(text, OffsetDateTime.MIN, OffsetDateTime.MAX);
        return Dates.infinity(moment) == 0 ? moment.withOffsetSameInstant(ZoneOffset.UTC) : moment;
    }

    /** Reads the server's text. The driver's own parser is much slower, and refuses leap days before the year 1. */
    private static Temporal moment(String text, Temporal least, Temporal greatest) {
        if (text.charAt(4) == '-' && text.indexOf('B') < 0) {
            return requireNonNull(Dates.iso(text));
        } else if (text.contains("infinity")) {
            return text.startsWith("-") ? least : greatest;
        }
        int dash = text.indexOf('-');
        int year = Integer.parseInt(text, 0, dash, 10);
        // Read in a leap year, which has every day.
        return requireNonNull(Dates.iso("2000" + text.substring(dash).replace(" BC", "")))
                .with(ChronoField.YEAR, text.contains(" BC") ? 1 - year : year);
    }

    private static Dialect.Getter parsing(int index, Function<String, Object> parser) {
        return row -> {
            String text = row.getString(index);
            return text == null ? null : parser.apply(text);
        };
    }

    private static Converter numeric(int modifier) {
        if (modifier < 0) {
            return Converters.decimal(MOST_WHOLE_DIGITS + MOST_DECIMAL_PLACES, MOST_DECIMAL_PLACES);
        }
        int bits = modifier - MODIFIER_OFFSET;
        // The scale is a signed number of eleven bits.
        return Converters.decimal(bits >> 16, ((bits & 0x7ff) ^ 0x400) - 0x400);
    }

    private static Converter storableText(int length) {
        return Converters.unicodeText(length, false);
    }

    private static Converter endOfDayOr(Converter time) {
        return new Converter(
                time.kind(), (value, notation) -> value.equals("24:00:00") ? value : time.convert(value, notation));
    }

    private static Object inRange(Object value) {
        int year = ((Temporal) value).get(ChronoField.YEAR);
        if ((year < FIRST_YEAR || year > LAST_YEAR) && Dates.infinity((Temporal) value) == 0) {
            throw new Unfit("a year from " + FIRST_YEAR + " to " + LAST_YEAR);
        }
        return value;
    }

    private static String array(Collection<?> items) {
        return items.stream()
                .map(item -> item == null
                        ? "NULL"
                        : item instanceof Collection<?> inner
                                ? array(inner)
                                : '"' + text(item).replace("\\", "\\\\").replace("\"", "\\\"") + '"')
                .collect(Collectors.joining(",", "{", "}"));
    }
}
