package io.nightshift.parameter;

import java.io.File;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.util.Locale;
import java.util.function.UnaryOperator;

/** The types of job parameters. Each has one canonical text per value, on which an instance's identity rests. */
public enum ParameterType {
    TEXT("text", text -> text),
    INTEGER("a whole number", text -> Long.toString(Long.parseLong(text.strip()))),
    DECIMAL("a number such as 12.5", ParameterType::decimal),
    BOOLEAN("true or false", ParameterType::truth),
    DATE("a date such as 2026-01-31", text -> LocalDate.parse(text.strip()).toString()),
    INSTANT(
            "a time with its offset, such as 2026-01-31T22:00:00Z",
            text -> OffsetDateTime.parse(text.strip()).toInstant().toString()),
    PATH("a path", ParameterType::path);

    private static final int MAX_EXPONENT = 1000;

    private final String expectation;

    @SuppressWarnings("ImmutableEnumChecker") // The functions have no state.
    private final UnaryOperator<String> canonical;

    ParameterType(String expectation, UnaryOperator<String> canonical) {
        this.expectation = expectation;
        this.canonical = canonical;
    }

    /**
     * The canonical text of a value, whatever the JVM's locale and time zone.
     *
     * @throws IllegalArgumentException saying what was expected
     */
    public String canonical(String text) {
        try {
            return canonical.apply(text);
        } catch (IllegalArgumentException | DateTimeException e) {
            throw new IllegalArgumentException("expected " + expectation + ", found \"" + text + "\"", e);
        }
    }

    /** The type's name in a declaration. */
    public String keyword() {
        return name().toLowerCase(Locale.ROOT);
    }

    private static String decimal(String text) {
        var value = new BigDecimal(text.strip()).stripTrailingZeros();
        if (Math.abs((long) value.scale()) > MAX_EXPONENT) {
            throw new IllegalArgumentException();
        }
        return value.toPlainString();
    }

    private static String truth(String text) {
        String word = text.strip().toLowerCase(Locale.ROOT);
        if (!word.equals("true") && !word.equals("false")) {
            throw new IllegalArgumentException();
        }
        return word;
    }

    private static String path(String text) {
        if (text.isBlank()) {
            throw new IllegalArgumentException();
        }
        try {
            return new File(text).getCanonicalPath();
        } catch (IOException e) {
            throw new IllegalArgumentException(e);
        }
    }
}
