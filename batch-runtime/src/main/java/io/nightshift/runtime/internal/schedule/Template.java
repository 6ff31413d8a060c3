package io.nightshift.runtime.internal.schedule;

import static java.util.Objects.requireNonNull;

import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A parameter's value with placeholders, such as {@code ${date-1d:yyyyMMdd}} or {@code ${file}}. */
record Template(String text) {
    private static final Pattern PLACEHOLDER = Pattern.compile("\\$(\\$?)\\{([^}]*)}");
    private static final Pattern TIME = Pattern.compile("(date|time)((?:[+-]\\d{1,4}(?:mo|[mhdwy]))*)(?::(.+))?");
    private static final Pattern SHIFT = Pattern.compile("([+-]\\d+)([a-z]+)");
    private static final Map<String, ChronoUnit> UNITS = Map.of(
            "m",
            ChronoUnit.MINUTES,
            "h",
            ChronoUnit.HOURS,
            "d",
            ChronoUnit.DAYS,
            "w",
            ChronoUnit.WEEKS,
            "mo",
            ChronoUnit.MONTHS,
            "y",
            ChronoUnit.YEARS);

    /** Whether it can differ from one firing to the next. */
    boolean varies() {
        return PLACEHOLDER
                .matcher(text)
                .results()
                .anyMatch(placeholder -> placeholder.group(1).isEmpty());
    }

    /**
     * The value for one firing. What a placeholder brings in stays text.
     *
     * @throws IllegalArgumentException if a placeholder is unknown or malformed
     */
    String fill(ZonedDateTime fired, Function<String, @Nullable String> variables) {
        return PLACEHOLDER
                .matcher(text)
                .replaceAll(placeholder -> Matcher.quoteReplacement(
                        placeholder.group(1).isEmpty()
                                ? value(placeholder.group(2), fired, variables)
                                : placeholder.group().substring(1)));
    }

    private static String value(String name, ZonedDateTime fired, Function<String, @Nullable String> variables) {
        Matcher time = TIME.matcher(name);
        if (!time.matches()) {
            return Optional.ofNullable(variables.apply(name))
                    .orElseThrow(
                            () -> new IllegalArgumentException(
                                    "${" + name
                                            + "} has no value here. A time is written as ${date}, ${date-1d}, ${date-1mo:yyyy-MM} or ${time}"));
        }
        ZonedDateTime shifted = fired;
        for (MatchResult shift : SHIFT.matcher(time.group(2)).results().toList()) {
            shifted = shifted.plus(Long.parseLong(shift.group(1)), requireNonNull(UNITS.get(shift.group(2))));
        }
        if (time.group(3) != null) {
            return DateTimeFormatter.ofPattern(time.group(3), Locale.ENGLISH).format(shifted);
        }
        return (time.group(1).equals("date")
                        ? DateTimeFormatter.ISO_LOCAL_DATE
                        : DateTimeFormatter.ISO_OFFSET_DATE_TIME)
                .format(shifted);
    }
}
