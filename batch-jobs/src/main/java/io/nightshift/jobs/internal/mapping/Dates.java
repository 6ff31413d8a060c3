package io.nightshift.jobs.internal.mapping;

import static java.util.Objects.requireNonNullElse;

import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.Month;
import java.time.OffsetDateTime;
import java.time.Year;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.time.temporal.Temporal;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads dates and timestamps as people and programs write them. ISO 8601 takes no regular expression or formatter. */
public final class Dates {
    private static final int ISO_DATE = 10;
    private static final int ISO_SECONDS = 19;

    private Dates() {}

    /** Compiled only if a date needs them. */
    private static final class Forms {
        static final String CLOCK =
                "(?<hour>\\d\\d?):(?<minute>\\d\\d)(?::(?<second>\\d\\d)(?:[.,](?<nanos>\\d{1,9})0*+)?)?"
                        + "(?:[ \u202f]?(?<half>[AP])M)?";
        static final String REST = "(?:(?:T|,? +)" + CLOCK + " ?(?<offset>Z|UTC|GMT|[-+]\\d\\d(?::?\\d\\d){0,2})?)?";
        static final Pattern TIME = form(CLOCK);
        static final Pattern DAY_AND_MONTH =
                form("(?<a>\\d\\d?)(?<gap>[-/]|\\. ?)(?<b>\\d\\d?)\\k<gap>(?<year>\\d{4}|\\d\\d)" + REST);
        static final List<Pattern> PLAIN = List.of(
                form("(?<year>\\d{4}|[-+]\\d{4,7})[-/.\u5e74\ub144] ?(?<month>\\d\\d?)[-/.\u6708\uc6d4] ?"
                        + "(?<day>\\d\\d?)[.\u65e5\uc77c]?" + REST),
                form("(?<year>(?:19|20)\\d\\d)(?<month>\\d\\d)(?<day>\\d\\d)" + REST),
                form("(?<day>\\d\\d?)(?:st|nd|rd|th|\\.)?[- ]?(?<month>[A-Z]{3,9})\\.?,?[- ]?(?<year>\\d{4}|\\d\\d)"
                        + REST),
                form("(?<month>[A-Z]{3,9})\\.? (?<day>\\d\\d?)(?:st|nd|rd|th)?,? (?<year>\\d{4}|\\d\\d)" + REST));

        private static Pattern form(String regex) {
            return Pattern.compile(regex, Pattern.CASE_INSENSITIVE);
        }
    }

    /** The commonest local spelling, such as 31.01.2026, which takes no regular expression either. */
    private record Bare(int a, int b, int year, char gap) {
        static @Nullable Bare of(String text) {
            int second = text.length() - 5;
            char gap = second < 3 || second > 5 ? ' ' : text.charAt(second);
            int first = gap == '.' || gap == '/' || gap == '-' ? text.indexOf(gap) : 0;
            if (first < 1 || first > 2 || second - first < 2 || second - first > 3) {
                return null;
            }
            var bare = new Bare(
                    digits(text, 0, first),
                    digits(text, first + 1, second),
                    digits(text, second + 1, text.length()),
                    gap);
            return (bare.a | bare.b | bare.year) < 0 ? null : bare;
        }
    }

    /** 1 or -1 for the values that stand for PostgreSQL's {@code infinity} and {@code -infinity}; else 0. */
    public static int infinity(Temporal moment) {
        int year = moment.get(ChronoField.YEAR);
        return year == Year.MAX_VALUE ? 1 : year == Year.MIN_VALUE ? -1 : 0;
    }

    /** A LocalDate, LocalDateTime or OffsetDateTime; null for a blank text. */
    public static @Nullable Temporal read(Object value, Notation notation, String expected) {
        if (value instanceof LocalDate || value instanceof LocalDateTime || value instanceof OffsetDateTime) {
            return (Temporal) value;
        }
        String text = Values.trim(Values.text(value));
        if (text.isEmpty()) {
            return null;
        }
        try {
            Temporal moment = notation.byPattern(text);
            if (moment == null) {
                moment = iso(text);
                notation.usedYearFirst(moment != null);
            }
            return moment != null ? moment : spelt(text, notation, expected);
        } catch (DateTimeException e) {
            throw new Unfit("a date and time that exist ("
                    + requireNonNullElse(e.getCause(), e).getMessage() + ")");
        }
    }

    /** Null unless the text is a date or timestamp in the common forms of ISO 8601. */
    public static @Nullable Temporal iso(String text) {
        int length = text.length();
        if (length < ISO_DATE || text.charAt(4) != '-' || text.charAt(7) != '-') {
            return null;
        }
        int year = digits(text, 0, 4);
        int month = digits(text, 5, 7);
        int day = digits(text, 8, ISO_DATE);
        if ((year | month | day) < 0) {
            return null;
        }
        LocalDate date = LocalDate.of(year, month, day);
        return length == ISO_DATE ? date : length < ISO_SECONDS ? null : isoTime(date, text);
    }

    /** What the text proves about the order of day and month: 'd', 'm', or 0 for nothing. */
    static char provenOrder(String text) {
        Bare bare = Bare.of(text);
        if (bare != null) {
            return provenOrder(bare.a(), bare.b());
        }
        Matcher parts = dayAndMonth(text);
        return parts == null ? 0 : provenOrder(number(parts, "a"), number(parts, "b"));
    }

    static boolean hasDayAndMonthFirst(String text) {
        return dayAndMonth(text) != null;
    }

    private static @Nullable Matcher dayAndMonth(String text) {
        if (text.length() < 6 || digits(text, 0, 1) < 0 || digits(text, 0, 3) >= 0) {
            return null;
        }
        Matcher parts = Forms.DAY_AND_MONTH.matcher(text);
        return parts.matches() ? parts : null;
    }

    static LocalTime time(String text) {
        Matcher parts = Forms.TIME.matcher(text);
        try {
            if (parts.matches()) {
                return clock(parts);
            }
        } catch (DateTimeException e) {
            throw new Unfit("a time of day from 00:00:00 to 23:59:59");
        }
        throw new Unfit("a time of day such as 22:00:00");
    }

    static Temporal local(Temporal moment, Notation notation) {
        if (moment instanceof OffsetDateTime withOffset) {
            return withOffset
                    .atZoneSameInstant(notation.zone("has an offset, which its target cannot hold."))
                    .toLocalDateTime();
        }
        return moment instanceof LocalDate date ? date.atStartOfDay() : moment;
    }

    static Temporal withOffset(Temporal moment, Notation notation) {
        if (moment instanceof OffsetDateTime) {
            return moment;
        }
        var local = (LocalDateTime) local(moment, notation);
        ZoneId zone = notation.zone("does not say which time zone it is in.");
        List<ZoneOffset> offsets = zone.getRules().getValidOffsets(local);
        if (offsets.size() != 1) {
            throw new Unfit("an offset, since the clocks of " + zone + " change at that time");
        }
        return local.atOffset(offsets.get(0));
    }

    private static @Nullable Temporal isoTime(LocalDate date, String text) {
        int hour = digits(text, 11, 13);
        int minute = digits(text, 14, 16);
        int second = digits(text, 17, ISO_SECONDS);
        char gap = text.charAt(ISO_DATE);
        if ((gap != 'T' && gap != ' ')
                || text.charAt(13) != ':'
                || text.charAt(16) != ':'
                || (hour | minute | second) < 0) {
            return null;
        }
        int end = ISO_SECONDS;
        int nanos = 0;
        if (end < text.length() && text.charAt(end) == '.') {
            int start = ++end;
            while (end < text.length() && end - start < 9 && digits(text, end, end + 1) >= 0) {
                end++;
            }
            nanos = digits(text, start, end) * (int) Numbers.tenTo(9 - (end - start));
        }
        LocalDateTime local = date.atTime(hour, minute, second, nanos);
        if (end == text.length()) {
            return local;
        }
        char next = text.charAt(end);
        return next == 'Z' || next == '+' || next == '-' ? local.atOffset(ZoneOffset.of(text.substring(end))) : null;
    }

    private static Temporal spelt(String text, Notation notation, String expected) {
        if (text.equals("infinity") || text.equals("-infinity")) {
            return text.equals("infinity") ? LocalDate.MAX : LocalDate.MIN;
        }
        Bare bare = Bare.of(text);
        if (bare != null) {
            return date(bare.a(), bare.b(), bare.year(), String.valueOf(bare.gap()), notation);
        }
        Matcher parts = Forms.DAY_AND_MONTH.matcher(text);
        if (parts.matches()) {
            return withRest(
                    date(
                            number(parts, "a"),
                            number(parts, "b"),
                            year(parts, notation, expected),
                            parts.group("gap"),
                            notation),
                    parts);
        }
        for (Pattern form : Forms.PLAIN) {
            parts = form.matcher(text);
            if (parts.matches()) {
                int month = month(parts.group("month"));
                notation.usedYearFirst(parts.start("year") == 0);
                return withRest(LocalDate.of(year(parts, notation, expected), month, number(parts, "day")), parts);
            }
        }
        throw new Unfit(
                expected + (Numbers.isNumber(text) ? ", not a spreadsheet's day count" : notation.describePattern()));
    }

    private static LocalDate date(int a, int b, int year, String gap, Notation notation) {
        if (Math.min(a, b) > 12 || Math.min(a, b) == 0) {
            throw new DateTimeException("neither " + a + " nor " + b + " can be the month, with the other as the day");
        }
        boolean dayFirst = a == b || notation.decideOrder(provenOrder(a, b), gap) == 'd';
        return dayFirst ? LocalDate.of(year, b, a) : LocalDate.of(year, a, b);
    }

    private static char provenOrder(int a, int b) {
        return a > 12 && a <= 31 && b <= 12 ? 'd' : b > 12 && b <= 31 && a <= 12 ? 'm' : 0;
    }

    private static int year(Matcher parts, Notation notation, String expected) {
        if (parts.group("year").length() > 2) {
            return number(parts, "year");
        } else if (notation.hasPattern()) {
            throw new Unfit(expected + notation.describePattern());
        }
        throw new Ambiguous("has a year of two digits. Say how dates are written, such as date-format=dd/MM/yy"
                + " (yy stands for 2000 to 2099), or save the file with full years.");
    }

    private static int month(String text) {
        if (Character.isDigit(text.charAt(0))) {
            return Integer.parseInt(text);
        }
        String start = text.toUpperCase(Locale.ROOT);
        return Arrays.stream(Month.values())
                .filter(month -> month.name().startsWith(start))
                .findFirst()
                .orElseThrow(() -> new DateTimeException("no month is called " + text))
                .getValue();
    }

    private static Temporal withRest(LocalDate date, Matcher parts) {
        if (parts.group("hour") == null) {
            return date;
        }
        LocalDateTime local = date.atTime(clock(parts));
        String offset = parts.group("offset");
        return offset == null
                ? local
                : local.atOffset(Character.isLetter(offset.charAt(0)) ? ZoneOffset.UTC : ZoneOffset.of(offset));
    }

    private static LocalTime clock(Matcher parts) {
        int hour = number(parts, "hour");
        String half = parts.group("half");
        if (half != null) {
            hour = ChronoField.CLOCK_HOUR_OF_AMPM.checkValidIntValue(hour) % 12 + (half.equalsIgnoreCase("P") ? 12 : 0);
        }
        String nanos = requireNonNullElse(parts.group("nanos"), "");
        return LocalTime.of(
                hour,
                number(parts, "minute"),
                number(parts, "second"),
                number(parts, "nanos") * (int) Numbers.tenTo(9 - nanos.length()));
    }

    private static int number(Matcher parts, String group) {
        String text = parts.group(group);
        return text == null ? 0 : Integer.parseInt(text);
    }

    /** -1 unless all are digits. */
    private static int digits(String text, int start, int end) {
        int value = 0;
        for (int i = start; i < end; i++) {
            int digit = text.charAt(i) - '0';
            if (digit < 0 || digit > 9) {
                return -1;
            }
            value = value * 10 + digit;
        }
        return value;
    }
}
