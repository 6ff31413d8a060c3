package io.nightshift.jobs.internal.mapping;

import static java.util.Objects.requireNonNullElse;

import io.nightshift.jobs.internal.Limits;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Reads numbers as people and programs write them. The plain forms take no regular expression. */
public final class Numbers {
    static final long NOT_PLAIN = Long.MIN_VALUE;

    private static final int PLAIN_DIGITS = 18;
    private static final long[] POWERS =
            LongStream.iterate(1, power -> power * 10).limit(PLAIN_DIGITS + 1).toArray();

    private Numbers() {}

    /** Compiled only if a number needs them. */
    private static final class Forms {
        static final Pattern POINT = form("\\.", ",");
        static final Pattern COMMA = form(",", ".");

        private static Pattern form(String mark, String otherMark) {
            String threes =
                    "[1-9]\\d{0,2}(?<gap>[" + otherMark + " \u00a0\u202f\u2009'\u2019])\\d{3}(?:\\k<gap>\\d{3})*+";
            String lakhs = "[1-9]\\d?(?:,\\d\\d(?=,))++,\\d{3}";
            return Pattern.compile("(?<sign>[-+\u2212]?)(?=" + mark + "?\\d)(?<whole>\\d*+|" + threes
                    + (otherMark.equals(",") ? "|" + lakhs : "") + ")(?:" + mark
                    + "(?<fraction>\\d*+))?(?<exponent>[eE][-+]?\\d{1,5})?");
        }
    }

    public static long tenTo(int exponent) {
        return POWERS[exponent];
    }

    /** Whether the text is a number with either decimal mark. */
    public static boolean isNumber(String text) {
        return read(text, '.') != null || read(text, ',') != null;
    }

    /** The value of a sign and up to 18 digits, or {@link #NOT_PLAIN}. */
    static long plainWhole(String text) {
        int length = text.length();
        int start = length > 0 && text.charAt(0) == '-' ? 1 : 0;
        if (length == start || length - start > PLAIN_DIGITS) {
            return NOT_PLAIN;
        }
        long value = 0;
        for (int i = start; i < length; i++) {
            int digit = text.charAt(i) - '0';
            if (digit < 0 || digit > 9) {
                return NOT_PLAIN;
            }
            value = value * 10 + digit;
        }
        return start == 1 ? -value : value;
    }

    /** Null for a blank text. */
    static @Nullable BigDecimal decimal(Object value, Notation notation, String expected) {
        return switch (value) {
            case String text -> {
                BigDecimal plain = plain(text, notation);
                yield plain != null ? plain : spelt(Values.trim(text), notation, expected);
            }
            case BigDecimal number -> {
                if (Math.abs((long) number.scale()) > Limits.DIGITS) {
                    throw new Unfit("at most " + Limits.DIGITS + " digits");
                }
                yield number;
            }
            case Number number when special(number) == null -> new BigDecimal(number.toString());
            default -> throw new Unfit(expected);
        };
    }

    /** The text's value if {@code mark} is its decimal mark; null if it is no number then. */
    public static @Nullable BigDecimal read(String text, char mark) {
        int start = text.startsWith("-") ? 1 : 0;
        int first = endOfDigits(text, start);
        if (text.isEmpty() || Character.isLetter(text.charAt(0)) || (first > start && text.startsWith("-", first))) {
            return null;
        } else if (first == start || text.length() > PLAIN_DIGITS) {
            return readAny(text, mark);
        }
        char gap = mark == '.' ? ',' : '.';
        int end = first;
        if (first - start <= 3 && text.charAt(start) != '0') {
            while (end < text.length() && text.charAt(end) == gap && endOfDigits(text, end + 1) == end + 4) {
                end += 4;
            }
        }
        boolean marked = end < text.length() && text.charAt(end) == mark;
        int rest = marked ? endOfDigits(text, end + 1) : end;
        if (rest < text.length()) {
            char next = text.charAt(rest);
            boolean lakhs = next == ',' && !marked && text.startsWith(",", rest + 3);
            return (next == '.' || next == ',') && !lakhs ? null : readAny(text, mark);
        }
        long digits = 0;
        for (int i = start; i < rest; i++) {
            digits = text.charAt(i) < '0' ? digits : digits * 10 + text.charAt(i) - '0';
        }
        return BigDecimal.valueOf(start == 1 ? -digits : digits, marked ? rest - end - 1 : 0);
    }

    /** As {@link #read}, by the whole grammar. */
    static @Nullable BigDecimal readAny(String text, char mark) {
        Matcher parts = (mark == '.' ? Forms.POINT : Forms.COMMA).matcher(text);
        if (text.length() > Limits.DIGITS || !parts.matches()) {
            return null;
        }
        var plain = new StringBuilder(
                parts.group("sign").isEmpty() || parts.group("sign").equals("+") ? "0" : "-0");
        parts.group("whole").chars().filter(Character::isDigit).forEach(plain::appendCodePoint);
        plain.append('.').append(requireNonNullElse(parts.group("fraction"), ""));
        return new BigDecimal(
                plain.append(requireNonNullElse(parts.group("exponent"), "")).toString());
    }

    /** {@code NaN} or an infinity, as Java and PostgreSQL write them; null for anything else. */
    static @Nullable Double special(Object value) {
        if (value instanceof String text) {
            boolean word = !text.isEmpty() && text.charAt(text.length() - 1) > '9';
            return word && (text.equals("NaN") || text.equals("Infinity") || text.equals("-Infinity"))
                    ? Double.valueOf(text)
                    : null;
        }
        return (value instanceof Double || value instanceof Float) && !Double.isFinite(((Number) value).doubleValue())
                ? ((Number) value).doubleValue()
                : null;
    }

    /** The nearest Float or Double, provided that it gives the number's digits back. */
    public static Object floating(BigDecimal number, boolean single) {
        Number nearest =
                single ? (Number) Float.valueOf(number.toString()) : (Number) Double.valueOf(number.toString());
        boolean surely = number.precision() <= (single ? 6 : 15) && Math.abs(number.scale()) < 30;
        if (!surely && number.signum() != 0 && !givesBack(nearest, number)) {
            throw new Unfit(
                    "a number that a " + (single ? 32 : 64) + "-bit floating-point value holds without rounding");
        }
        return nearest;
    }

    /** Whether the number needs no more than so many decimal places. */
    public static boolean hasScale(BigDecimal number, int scale) {
        return number.scale() <= scale
                || number.setScale(scale, RoundingMode.DOWN).compareTo(number) == 0;
    }

    public static int wholeDigits(BigDecimal number) {
        return number.precision() - number.scale();
    }

    private static int endOfDigits(String text, int from) {
        int end = from;
        while (end < text.length() && text.charAt(end) >= '0' && text.charAt(end) <= '9') {
            end++;
        }
        return end;
    }

    private static boolean givesBack(Number nearest, BigDecimal number) {
        if (!Double.isFinite(nearest.doubleValue())) {
            return false;
        }
        var digits = new MathContext(number.stripTrailingZeros().precision(), RoundingMode.HALF_EVEN);
        return new BigDecimal(nearest.toString()).compareTo(number) == 0
                || new BigDecimal(nearest.doubleValue()).round(digits).compareTo(number) == 0;
    }

    /** Digits with at most one mark, which is surely decimal; null for anything else. */
    private static @Nullable BigDecimal plain(String text, Notation notation) {
        int length = text.length();
        int start = length > 0 && text.charAt(0) == '-' ? 1 : 0;
        if (length == start || length - start > PLAIN_DIGITS) {
            return null;
        }
        long digits = 0;
        int markAt = -1;
        for (int i = start; i < length; i++) {
            char c = text.charAt(i);
            if (c >= '0' && c <= '9') {
                digits = digits * 10 + (c - '0');
            } else if (markAt < 0 && i > start && (c == '.' || c == ',')) {
                markAt = i;
            } else {
                return null;
            }
        }
        int scale = markAt < 0 ? 0 : length - markAt - 1;
        if (markAt >= 0) {
            char mark = text.charAt(markAt);
            boolean couldGroup = scale == 3 && markAt - start <= 3 && text.charAt(start) != '0';
            if (couldGroup ? notation.settledMark() != mark : !notation.allowsMark(mark)) {
                return null;
            }
            notation.usedMark(mark, couldGroup);
        }
        return BigDecimal.valueOf(start == 1 ? -digits : digits, scale);
    }

    private static @Nullable BigDecimal spelt(String text, Notation notation, String expected) {
        if (text.isEmpty()) {
            return null;
        }
        BigDecimal point = notation.allowsMark('.') ? read(text, '.') : null;
        BigDecimal comma = notation.allowsMark(',') ? read(text, ',') : null;
        if (point == null && comma == null) {
            throw new Unfit(expected + notation.describeMark());
        } else if (text.indexOf('.') < 0 && text.indexOf(',') < 0) {
            return point != null ? point : comma;
        }
        char mark = comma == null ? '.' : point == null ? ',' : notation.decideMark(text, point, comma);
        notation.usedMark(mark, point != null && comma != null);
        return mark == '.' ? point : comma;
    }
}
