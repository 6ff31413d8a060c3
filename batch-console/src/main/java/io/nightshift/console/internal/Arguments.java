package io.nightshift.console.internal;

import io.nightshift.InvalidRequestException;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.time.temporal.TemporalAccessor;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads what callers type. An empty argument counts as absent, as a form sends it. */
public final class Arguments {
    private Arguments() {}

    /**
     * The value of an optional argument.
     *
     * @throws InvalidRequestException naming the argument, if it cannot be parsed
     */
    public static <T> Optional<T> optional(
            String name, @Nullable String text, String expected, Function<String, T> parse) {
        try {
            return text == null || text.isBlank() ? Optional.empty() : Optional.of(parse.apply(text.strip()));
        } catch (IllegalArgumentException | DateTimeException e) {
            throw new InvalidRequestException("'" + name + "': expected " + expected + ", found \"" + text + "\".", e);
        }
    }

    public static Optional<String> text(String name, @Nullable String text) {
        if (text != null && text.indexOf('\0') >= 0) {
            throw new InvalidRequestException("'" + name + "' holds a NUL. Remove it.");
        }
        return optional(name, text, "text", value -> value);
    }

    public static Optional<Long> number(String name, @Nullable String text) {
        return optional(name, text, "a whole number", Long::valueOf);
    }

    public static <E extends Enum<E>> Optional<E> constant(String name, @Nullable String text, Class<E> type) {
        return optional(
                name,
                text,
                "one of " + Arrays.toString(type.getEnumConstants()),
                value -> Enum.valueOf(type, value.toUpperCase(Locale.ROOT)));
    }

    public static LocalDate date(String name, @Nullable String text) {
        return optional(name, text, "a date such as 2026-01-31", value -> LocalDate.parse(fourDigitYear(value)))
                .orElseThrow(() ->
                        new InvalidRequestException("'" + name + "' is missing. Give a date such as 2026-01-31."));
    }

    /** A date, or a time with or without its offset. */
    public static Optional<Instant> time(String name, @Nullable String text, ZoneId zone) {
        return optional(name, text, "a date or time such as 2026-01-31T22:00Z", value -> {
            TemporalAccessor time = DateTimeFormatter.ISO_DATE_TIME.parseBest(
                    fourDigitYear(value.contains("T") ? value : value + "T00:00"),
                    OffsetDateTime::from,
                    LocalDateTime::from);
            return time instanceof LocalDateTime local ? local.atZone(zone).toInstant() : Instant.from(time);
        });
    }

    private static String fourDigitYear(String text) {
        if (!Character.isDigit(text.charAt(0))) {
            throw new IllegalArgumentException();
        }
        return text;
    }

    /** Reads {@code name=value} items. */
    public static Map<String, String> assignments(Stream<String> items, UnaryOperator<String> decode) {
        var values = new LinkedHashMap<String, String>();
        items.filter(item -> !item.isBlank()).forEach(item -> {
            String[] parts = item.split("=", 2);
            if (parts.length < 2
                    || parts[0].isBlank()
                    || values.put(decode.apply(parts[0].strip()), decode.apply(parts[1])) != null) {
                throw new InvalidRequestException("Give each parameter once, as name=value.");
            }
        });
        return values;
    }
}
