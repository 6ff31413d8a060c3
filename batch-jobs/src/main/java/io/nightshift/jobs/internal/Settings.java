package io.nightshift.jobs.internal;

import io.nightshift.NightshiftException;
import io.nightshift.parameter.ParameterSpec;
import io.nightshift.parameter.ParameterType;
import io.nightshift.spi.Durations;
import java.nio.charset.Charset;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;

/** Reads the text of an artifact's properties. Each method throws {@link NightshiftException} naming the property. */
public final class Settings {
    private Settings() {}

    public static <T> T required(String name, @Nullable T value) {
        if (value == null) {
            throw new NightshiftException("Property '" + name + "' is missing. Set it on the artifact.");
        }
        return value;
    }

    public static long number(String name, String text, long least, long most) {
        var spec = ParameterSpec.of(name, ParameterType.INTEGER).min(least).max(most);
        return Long.parseLong(accept(spec, text));
    }

    public static int positive(String name, String text) {
        return (int) number(name, text, 1, Integer.MAX_VALUE);
    }

    public static boolean flag(String name, String text) {
        return Boolean.parseBoolean(accept(ParameterSpec.of(name, ParameterType.BOOLEAN), text));
    }

    /** Whether the value is the second of its two choices. */
    public static boolean isSecond(String name, String text, String first, String second) {
        return choice(name, text, first, second).equals(second);
    }

    public static String choice(String name, String text, String... choices) {
        return accept(ParameterSpec.of(name, ParameterType.TEXT).oneOf(choices), text);
    }

    public static Charset charset(String text) {
        try {
            // Java's own CP949 is an IBM table. People mean the Windows one.
            return Charset.forName(text.equalsIgnoreCase("cp949") ? "x-windows-949" : text);
        } catch (IllegalArgumentException e) {
            throw invalid("encoding", "a character set such as UTF-8, UTF-16 or windows-1252", text);
        }
    }

    public static char separator(String text) {
        String character = text.equalsIgnoreCase("tab") || text.equals("\\t") ? "\t" : text;
        if (character.length() != 1 || "\"\r\n".contains(character)) {
            throw invalid("separator", "one character, such as , or ; or the word tab", text);
        }
        return character.charAt(0);
    }

    public static Pattern pattern(String name, String text) {
        try {
            return Pattern.compile(text);
        } catch (PatternSyntaxException e) {
            throw invalid(name, "a regular expression", text);
        }
    }

    public static Duration duration(String name, String text) {
        return parsed(name, text, Durations::parse);
    }

    /** The items of a list that commas separate; none for null. */
    public static List<String> list(@Nullable String text) {
        return text == null
                ? List.of()
                : Arrays.stream(text.split(",", -1))
                        .map(String::strip)
                        .filter(item -> !item.isEmpty())
                        .toList();
    }

    /** One of the application's classes. */
    public static Class<?> type(String name, String className) {
        try {
            return Class.forName(className, false, Thread.currentThread().getContextClassLoader());
        } catch (ClassNotFoundException e) {
            throw invalid(name, "the full name of a class of the application", className);
        }
    }

    public static NightshiftException invalid(String name, String expected, String found) {
        return new NightshiftException("'" + name + "': expected " + expected + ", found \"" + found + "\".");
    }

    private static String accept(ParameterSpec spec, String text) {
        return parsed(spec.name(), text, spec::accept);
    }

    private static <T> T parsed(String name, String text, Function<String, T> parse) {
        try {
            return parse.apply(text);
        } catch (IllegalArgumentException e) {
            throw new NightshiftException("'" + name + "': " + e.getMessage() + ".", e);
        }
    }
}
