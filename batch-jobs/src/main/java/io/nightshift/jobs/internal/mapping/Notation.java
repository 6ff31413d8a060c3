package io.nightshift.jobs.internal.mapping;

import static java.util.Objects.requireNonNullElse;

import io.nightshift.jobs.internal.Settings;
import io.nightshift.jobs.internal.mapping.Converter.Kind;
import java.math.BigDecimal;
import java.text.ParsePosition;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.Temporal;
import java.time.temporal.TemporalAccessor;
import java.util.HashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * How one source writes numbers and dates.
 *
 * <p>A value with one reading needs nothing from here. One with two, such as {@code 1,234} or {@code 03/04/2026}, is
 * settled by a parameter or else by the source's other values, and never by a guess. What was settled, and which
 * readings were relied on, goes into the checkpoint, so that a resumed run reads as the first did.
 */
public final class Notation {
    /** Goes through a source from its start. */
    @FunctionalInterface
    public interface Survey {
        /** Offers rows until the visitor returns false or no more can be read. */
        void rows(Predicate<Row> visitor);
    }

    private static final char UNKNOWN = '?';
    private static final int POINT = 1;
    private static final int COMMA = 2;
    private static final int DAY_FIRST = 4;
    private static final int MONTH_FIRST = 8;
    private static final int YEAR_FIRST = 16;
    private static final int PATTERN = 32;
    private static final int ZONE = 64;

    private final char givenMark;
    private final String pattern;
    private final @Nullable DateTimeFormatter formatter;
    private final @Nullable ZoneId zone;
    private final Map<String, Kind> targets = new ConcurrentHashMap<>();
    private final AtomicInteger used = new AtomicInteger();
    private Survey survey = visitor -> {};
    private boolean pointPresumed = true;
    private volatile char mark;
    private volatile char order;

    /** Takes the text of the properties {@code decimal}, {@code date-format} and {@code time-zone}. */
    public Notation(@Nullable String decimal, @Nullable String dateFormat, @Nullable String timeZone) {
        givenMark = switch (requireNonNullElse(decimal, "")) {
            case "" -> UNKNOWN;
            case ".", "point" -> '.';
            case ",", "comma" -> ',';
            default -> throw Settings.invalid("decimal", "the decimal mark, . or ,", String.valueOf(decimal));
        };
        mark = givenMark;
        pattern = requireNonNullElse(dateFormat, "");
        formatter = pattern.isEmpty() ? null : formatter(pattern);
        order = pattern.isEmpty() ? UNKNOWN : pattern.indexOf('d') < pattern.indexOf('M') ? 'd' : 'm';
        try {
            zone = timeZone == null ? null : ZoneId.of(timeZone);
        } catch (DateTimeException e) {
            throw Settings.invalid("time-zone", "a zone such as UTC or Europe/Paris", String.valueOf(timeZone));
        }
    }

    /** For values that do not come from a file. */
    public static Notation standard() {
        return new Notation(null, null, null);
    }

    /** Says where evidence can be found. */
    public void surveyWith(Survey source) {
        survey = source;
    }

    /** Says that the source is of a kind in which {@code 1.234} often means a thousand and more. */
    public void doubtPoints() {
        pointPresumed = false;
    }

    /** Says what a column is converted to. Only columns of numbers and dates give evidence. */
    public void expect(String column, Kind kind) {
        if (kind != Kind.OTHER) {
            targets.put(column, kind);
        }
    }

    /** The state for a checkpoint. */
    public String save() {
        return used.get() + " " + mark + " " + order + " " + (zone == null ? "-" : zone.getId()) + " " + pattern;
    }

    /** Goes on from a saved state. Returns the parameter under which the rows so far would read differently, if any. */
    public Optional<String> restore(String saved) {
        String[] parts = saved.split(" ", 5);
        int before = Integer.parseInt(parts[0]);
        used.set(before);
        if (mark == UNKNOWN) {
            mark = parts[1].charAt(0);
        }
        if (order == UNKNOWN) {
            order = parts[2].charAt(0);
        }
        if (givenMark != UNKNOWN && (before & (givenMark == '.' ? COMMA : POINT)) != 0) {
            return Optional.of("decimal");
        }
        boolean otherPattern = !pattern.equals(parts[4]);
        int contradicted = pattern.isEmpty()
                ? 0
                : order == 'm' ? DAY_FIRST : MONTH_FIRST | (pattern.matches("[yu].*") ? YEAR_FIRST : 0);
        if (otherPattern && (before & (PATTERN | contradicted)) != 0) {
            return Optional.of("date-format");
        }
        return (before & ZONE) != 0 && (zone == null || !zone.getId().equals(parts[3]))
                ? Optional.of("time-zone")
                : Optional.empty();
    }

    boolean allowsMark(char candidate) {
        return givenMark == UNKNOWN || givenMark == candidate;
    }

    char settledMark() {
        return mark;
    }

    void usedMark(char decimalMark) {
        use(decimalMark == '.' ? POINT : COMMA);
    }

    void usedYearFirst(boolean was) {
        use(was ? YEAR_FIRST : 0);
    }

    String describeMark() {
        return givenMark == UNKNOWN ? "" : " as decimal=" + givenMark + " says";
    }

    String describePattern() {
        return pattern.isEmpty() ? " (date-format names another spelling)" : " or as date-format=" + pattern + " says";
    }

    boolean hasPattern() {
        return formatter != null;
    }

    /** The decimal mark for a text that is a number with either. */
    synchronized char decideMark(String text, BigDecimal withPoint, BigDecimal withComma) {
        if (mark == UNKNOWN) {
            var evidence = new MarkEvidence(pointPresumed && text.indexOf('.') >= 0);
            visit(Kind::isNumber, evidence::add);
            mark = evidence.verdict()
                    .orElseThrow(() -> new Ambiguous("is " + withPoint + " if the decimal mark is a"
                            + " point and " + withComma + " if it is a comma, and the other values do not settle it."
                            + " Give decimal=. or decimal=, to say which."));
        }
        return mark;
    }

    /** 'd' if the day comes first, 'm' if the month does. {@code proven} is what the value itself shows, or 0. */
    synchronized char decideOrder(char proven, String gap) {
        if (proven == 0 && order == UNKNOWN) {
            var orders = new HashSet<Character>();
            visit(kind -> kind == Kind.DATE, (column, kind, text) -> {
                char shown = Dates.provenOrder(text);
                return shown == 0 || !orders.add(shown) || orders.size() == 1;
            });
            if (orders.size() != 1) {
                throw new Ambiguous("may have the day or the month first, and the other dates do not settle it. Give"
                        + " date-format=" + String.join(gap, "dd", "MM", "yyyy") + " or date-format="
                        + String.join(gap, "MM", "dd", "yyyy") + " to say which.");
            }
            order = orders.iterator().next();
        }
        char chosen = proven == 0 || hasPattern() ? order : proven;
        use(chosen == 'd' ? DAY_FIRST : MONTH_FIRST);
        return chosen;
    }

    /** Null if there is no pattern or the text does not match it. */
    @Nullable
    Temporal byPattern(String text) {
        if (formatter == null) {
            return null;
        }
        var position = new ParsePosition(0);
        if (formatter.parseUnresolved(text, position) == null || position.getIndex() < text.length()) {
            return null;
        }
        TemporalAccessor parsed = formatter.parse(text);
        use(PATTERN);
        if (parsed.isSupported(ChronoField.INSTANT_SECONDS)) {
            return ZonedDateTime.from(parsed).toOffsetDateTime();
        }
        return parsed.isSupported(ChronoField.NANO_OF_DAY) ? LocalDateTime.from(parsed) : LocalDate.from(parsed);
    }

    /** The zone of the source's local times; {@code why} says what needs it. */
    ZoneId zone(String why) {
        if (zone == null) {
            throw new Ambiguous(why + " Give the zone of the local times, such as time-zone=UTC.");
        }
        use(ZONE);
        return zone;
    }

    private void use(int reading) {
        if ((used.get() & reading) != reading) {
            used.accumulateAndGet(reading, (a, b) -> a | b);
        }
    }

    private interface Witness {
        /** Returns whether to go on. */
        boolean see(String column, Kind kind, String text);
    }

    private void visit(Predicate<Kind> wanted, Witness witness) {
        survey.rows(row -> {
            for (Map.Entry<String, Kind> target : targets.entrySet()) {
                if (wanted.test(target.getValue())
                        && row.get(target.getKey()) instanceof String text
                        && !witness.see(target.getKey(), target.getValue(), Values.trim(text))) {
                    return false;
                }
            }
            return true;
        });
    }

    private static DateTimeFormatter formatter(String pattern) {
        String expected = "a pattern with year, month and day, such as dd/MM/yyyy or MM/dd/yyyy HH:mm";
        try {
            // A twelve-hour clock without AM or PM would parse, and lose the time.
            String letters = pattern.replaceAll("'[^']*'", "");
            if (letters.matches("(?=.*d)(?=.*M)(?=.*[yu])(?:[^hKms]*|.*[Hka].*)")) {
                return new DateTimeFormatterBuilder()
                        .parseCaseInsensitive()
                        .appendPattern(pattern)
                        .parseDefaulting(ChronoField.ERA, 1)
                        .toFormatter(Locale.ENGLISH)
                        .withResolverStyle(ResolverStyle.STRICT);
            }
        } catch (IllegalArgumentException e) {
            throw Settings.invalid("date-format", expected, pattern);
        }
        throw Settings.invalid("date-format", expected, pattern);
    }
}
