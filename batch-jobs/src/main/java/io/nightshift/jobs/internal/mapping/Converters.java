package io.nightshift.jobs.internal.mapping;

import io.nightshift.jobs.internal.mapping.Converter.Kind;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.temporal.ChronoField;
import java.time.temporal.Temporal;
import java.util.HexFormat;
import java.util.Locale;
import java.util.UUID;
import java.util.function.BiFunction;
import java.util.function.Function;

/** The conversions that columns and Java types share. None rounds or cuts. */
public final class Converters {
    /** For a length, precision or scale that is not limited. */
    public static final int ANY = Integer.MAX_VALUE;

    private static final int LONG_DIGITS = 19;
    private static final int NANO_DIGITS = 9;

    private Converters() {}

    /** Gives a String of at most so many characters. */
    public static Converter text(int length) {
        return new Converter(Kind.OTHER, (value, notation) -> {
            String text = Values.text(value);
            if (text.length() > length && text.codePointCount(0, text.length()) > length) {
                throw new Unfit("at most " + length + " characters");
            }
            return text;
        });
    }

    /** As {@link #text}, for a database, which would replace half a surrogate pair and may not hold NUL. */
    public static Converter unicodeText(int length, boolean allowNul) {
        Converter limited = text(length);
        return new Converter(Kind.OTHER, (value, notation) -> {
            String text = value instanceof String given && given.length() <= length
                    ? given
                    : String.valueOf(limited.convert(value, notation));
            for (int i = 0; i < text.length(); i++) {
                char c = text.charAt(i);
                if (c == 0 && !allowNul) {
                    throw new Unfit("text without the character NUL, which the database cannot store");
                } else if (c >= Character.MIN_SURROGATE && Character.isSurrogate(c) && !isPaired(text, i)) {
                    throw new Unfit("valid Unicode text");
                }
            }
            return text;
        });
    }

    /** Takes a blank text for null. */
    public static Converter orNull(Converter text) {
        return new Converter(
                text.kind(), (value, notation) -> Values.isBlank(value) ? null : text.convert(value, notation));
    }

    /** Gives a Long. */
    public static Converter whole(long least, long most) {
        return new Converter(Kind.WHOLE, (value, notation) -> {
            long whole = value instanceof String text
                    ? Numbers.plainWhole(text)
                    : value instanceof Long given ? given : Numbers.NOT_PLAIN;
            if (whole == Numbers.NOT_PLAIN) {
                BigDecimal number = Numbers.decimal(value, notation, "a whole number");
                if (number == null) {
                    return null;
                } else if (!Numbers.hasScale(number, 0)) {
                    throw new Unfit("a whole number");
                } else if (Numbers.wholeDigits(number) > LONG_DIGITS
                        || number.toBigInteger().bitLength() >= Long.SIZE) {
                    throw outside(least, most);
                }
                whole = number.longValue();
            }
            if (whole < least || whole > most) {
                throw outside(least, most);
            }
            return whole;
        });
    }

    /** Gives a BigDecimal that SQL's {@code numeric(precision, scale)} holds. */
    public static Converter decimal(int precision, int scale) {
        return new Converter(Kind.FRACTIONAL, (value, notation) -> {
            BigDecimal number = Numbers.decimal(value, notation, "a decimal");
            if (number != null && precision != ANY) {
                if (!Numbers.hasScale(number, scale)) {
                    throw new Unfit("at most " + scale + " decimal places");
                } else if (number.signum() != 0 && Numbers.wholeDigits(number) > precision - scale) {
                    throw new Unfit("at most " + (precision - scale) + " digits before the decimal mark");
                }
            }
            return number;
        });
    }

    /** Gives a Double or a Float that gives the number's digits back. */
    public static Converter floating(boolean single) {
        return new Converter(Kind.FRACTIONAL, (value, notation) -> {
            if (single ? value instanceof Float : value instanceof Double) {
                return value;
            }
            Double special = Numbers.special(value);
            if (special != null) {
                return single ? (Object) special.floatValue() : (Object) special;
            }
            BigDecimal number = Numbers.decimal(value, notation, "a number");
            return number == null ? null : Numbers.floating(number, single);
        });
    }

    /** Lets {@code NaN} and the infinities pass as a Double. */
    public static Converter orSpecial(Converter decimal) {
        return new Converter(decimal.kind(), (value, notation) -> {
            Double special = Numbers.special(value);
            return special != null ? special : decimal.convert(value, notation);
        });
    }

    /** Gives a Boolean. */
    public static Converter truth() {
        return ofText(text -> switch (text.toLowerCase(Locale.ROOT)) {
            case "true", "t", "yes", "y", "on", "1" -> true;
            case "false", "f", "no", "n", "off", "0" -> false;
            default -> throw new Unfit("true or false");
        });
    }

    /** Gives a LocalDate. */
    public static Converter date() {
        return new Converter(Kind.DATE, (value, notation) -> {
            Temporal moment = Dates.read(value, notation, "a date such as 2026-01-31");
            if (moment == null || moment instanceof LocalDate) {
                return moment;
            } else if (moment.getLong(ChronoField.NANO_OF_DAY) != 0) {
                throw new Unfit("a date without a time of day");
            }
            return LocalDate.from(moment);
        });
    }

    /** Gives a LocalDateTime with at most so many digits for the fraction of a second. */
    public static Converter localTimestamp(int digits) {
        return timestamp(digits, Dates::local);
    }

    /** Gives an OffsetDateTime. */
    public static Converter offsetTimestamp(int digits) {
        return timestamp(digits, Dates::withOffset);
    }

    /** Gives a LocalTime. */
    public static Converter time(int digits) {
        return ofText(text -> precise(Dates.time(text), digits));
    }

    public static Converter uuid() {
        return ofText(text -> {
            boolean hyphens = text.length() == 36
                    && text.charAt(8) == '-'
                    && text.charAt(13) == '-'
                    && text.charAt(18) == '-'
                    && text.charAt(23) == '-';
            String digits = hyphens ? text.replace("-", "") : text;
            try {
                if (digits.length() == 32) {
                    return new UUID(
                            HexFormat.fromHexDigitsToLong(digits, 0, 16),
                            HexFormat.fromHexDigitsToLong(digits, 16, 32));
                }
            } catch (IllegalArgumentException e) {
                throw new Unfit("a UUID");
            }
            throw new Unfit("a UUID");
        });
    }

    /** Gives a byte array, from the form that {@link Values#text} writes. */
    public static Converter bytes() {
        return new Converter(Kind.OTHER, (value, notation) -> {
            if (value instanceof byte[]) {
                return value;
            }
            String text = Values.text(value);
            try {
                if (text.isEmpty() || text.startsWith("\\x")) {
                    return HexFormat.of().parseHex(text, Math.min(2, text.length()), text.length());
                }
            } catch (IllegalArgumentException e) {
                throw new Unfit("pairs of hexadecimal digits after \\x");
            }
            throw new Unfit("bytes such as \\x00ff");
        });
    }

    /** For targets that are read from a value's text, without the spaces around it. */
    public static Converter ofText(Function<String, Object> parse) {
        return new Converter(Kind.OTHER, (value, notation) -> {
            String text = Values.trim(Values.text(value));
            return text.isEmpty() ? null : parse.apply(text);
        });
    }

    private static Converter timestamp(int digits, BiFunction<Temporal, Notation, Temporal> adjust) {
        return new Converter(Kind.DATE, (value, notation) -> {
            Temporal moment = Dates.read(value, notation, "a timestamp such as 2026-01-31 22:00:00");
            if (moment == null) {
                return null;
            }
            return Dates.infinity(moment) != 0 ? moment : precise(adjust.apply(moment, notation), digits);
        });
    }

    private static Temporal precise(Temporal moment, int digits) {
        if (digits < NANO_DIGITS && moment.get(ChronoField.NANO_OF_SECOND) % Numbers.tenTo(NANO_DIGITS - digits) != 0) {
            throw new Unfit("at most " + digits + " digits for the fraction of a second");
        }
        return moment;
    }

    private static boolean isPaired(String text, int at) {
        return Character.isHighSurrogate(text.charAt(at))
                ? at + 1 < text.length() && Character.isLowSurrogate(text.charAt(at + 1))
                : at > 0 && Character.isHighSurrogate(text.charAt(at - 1));
    }

    private static Unfit outside(long least, long most) {
        return new Unfit("a whole number from " + least + " to " + most);
    }
}
