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
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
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

    static final char UNKNOWN = '?';
    private static final int POINT = 1;
    private static final int COMMA = 2;
    private static final int DAY_FIRST = 4;
    private static final int MONTH_FIRST = 8;
    private static final int YEAR_FIRST = 16;
    private static final int PATTERN = 32;
    private static final int ZONE = 64;
    private static final int MARK_CHOSEN = 128;
    private static final int ORDER_CHOSEN = 256;
    /** How many rows are looked at to see whether a source writes anything in a way of its own. */
    private static final int SAMPLE = 10_000;

    private final char givenMark;
    private String pattern = "";
    private @Nullable DateTimeFormatter formatter;
    private final @Nullable ZoneId zone;
    private final Witnesses witnesses = new Witnesses(this::undecided);
    private final AtomicInteger used = new AtomicInteger();
    private Survey survey = visitor -> {};
    private Relatives relatives = new Relatives(visitor -> {});
    private boolean pointPresumed = true;
    private boolean excerpt;
    private @Nullable Boolean particular;
    private @Nullable RejectNote note;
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
        usePattern(requireNonNullElse(dateFormat, ""));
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

    /** Says where evidence can be found, and which other sources can cast doubt. */
    public void surveyWith(Survey source, Relatives others) {
        survey = source;
        relatives = others;
    }

    /** Takes the first line of a file of rejects. They are too few to be evidence, so what it leaves open stays open. */
    public void adopt(String noteLine) {
        RejectNote source = RejectNote.parse(noteLine);
        excerpt = true;
        mark = mark == UNKNOWN ? source.mark() : mark;
        if (!hasPattern()) {
            usePattern(source.pattern());
            order = hasPattern() ? order : source.order();
        }
    }

    /**
     * The line under which a rejected row reads as it would have here; empty if it needs none.
     *
     * @param typedNumbers whether some numbers are no text in the source, and so have a decimal point as a reject
     */
    public synchronized Optional<String> noteFor(@Nullable Row reject, boolean typedNumbers) {
        if (note == null && !isParticular(reject)) {
            return Optional.empty();
        }
        if (note == null && witnesses.targetsKnown() && !excerpt) {
            note = new RejectNote(
                    mark == UNKNOWN ? markEvidence(pointPresumed).verdict().orElse(UNKNOWN) : mark,
                    order == UNKNOWN ? provenOrder() : order,
                    pattern);
        }
        RejectNote known = note != null ? note : new RejectNote(mark, order, pattern);
        return Optional.of(
                (typedNumbers && known.mark() == ',' ? new RejectNote(UNKNOWN, known.order(), pattern) : known).line());
    }

    /** What the summary says of the values with two readings that no parameter settled. */
    public List<String> choices() {
        var choices = new ArrayList<String>();
        if ((used.get() & MARK_CHOSEN) != 0 && givenMark == UNKNOWN) {
            choices.add(
                    mark == '.'
                            ? "numbers were read with a decimal point, so 1.500 is 1.5 and 1,500 is 1500"
                            : "numbers were read with a decimal comma, so 1,500 is 1.5 and 1.500 is 1500");
        }
        if ((used.get() & ORDER_CHOSEN) != 0 && !hasPattern()) {
            choices.add(
                    order == 'd'
                            ? "dates were read with the day first, so 03/04 is 3 April"
                            : "dates were read with the month first, so 03/04 is 4 March");
        }
        return choices;
    }

    /** Whether the given decimal mark or date format would change a text, were it a number or a date. */
    public boolean respells(String text) {
        return (givenMark != UNKNOWN
                        && (text.indexOf(',') >= 0 || (givenMark == ',' && text.indexOf('.') >= 0))
                        && Numbers.isNumber(text))
                || (formatter != null && formatter.parseUnresolved(text, new ParsePosition(0)) != null);
    }

    /** Says that the source is of a kind in which {@code 1.234} often means a thousand and more. */
    public void doubtPoints() {
        pointPresumed = false;
    }

    /** Says what a column is converted to. Only columns of numbers and dates give evidence. */
    public void expect(String column, Converter converter) {
        witnesses.expect(column, converter);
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

    /** {@code chosen} says that the value had two readings. */
    void usedMark(char decimalMark, boolean chosen) {
        use((decimalMark == '.' ? POINT : COMMA) | (chosen ? MARK_CHOSEN : 0));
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
            MarkEvidence evidence = markEvidence(pointPresumed && text.indexOf('.') >= 0);
            boolean presumed = !excerpt && evidence.presumptionHolds();
            mark = evidence.verdict()
                    .or(() -> presumed && !relatives.mayHaveDecimalCommas(witnesses)
                            ? Optional.of('.')
                            : Optional.empty())
                    .orElseThrow(() -> new Ambiguous("is " + withPoint + " if the decimal mark is a point and "
                            + withComma + " if it is a comma, and "
                            + (presumed
                                    ? "another file of the pattern has commas in its numbers."
                                    : unsettledBy("values"))
                            + " Give decimal=. or decimal=, to say which."));
        }
        return mark;
    }

    /** 'd' if the day comes first, 'm' if the month does. {@code proven} is what the value itself shows, or 0. */
    synchronized char decideOrder(char proven, String gap) {
        if (proven == 0 && order == UNKNOWN) {
            order = provenOrder();
            if (order == UNKNOWN) {
                throw new Ambiguous("may have the day or the month first, and " + unsettledBy("dates")
                        + " Give date-format=" + String.join(gap, "dd", "MM", "yyyy") + " or date-format="
                        + String.join(gap, "MM", "dd", "yyyy") + " to say which.");
            }
        }
        char chosen = proven == 0 || hasPattern() ? order : proven;
        use((chosen == 'd' ? DAY_FIRST : MONTH_FIRST) | (proven == 0 ? ORDER_CHOSEN : 0));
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

    private void usePattern(String dateFormat) {
        pattern = dateFormat;
        formatter = pattern.isEmpty() ? null : formatter(pattern);
        order = pattern.isEmpty() ? UNKNOWN : pattern.indexOf('d') < pattern.indexOf('M') ? 'd' : 'm';
    }

    private Notation undecided() {
        var probe = new Notation(
                givenMark == UNKNOWN ? null : String.valueOf(givenMark), pattern, zone == null ? null : zone.getId());
        probe.doubtPoints();
        return probe;
    }

    private String unsettledBy(String others) {
        return excerpt
                ? "the source of these rejects did not settle it."
                : "the other " + others + " do not settle it.";
    }

    private Survey evidence() {
        return excerpt ? visitor -> {} : survey;
    }

    private MarkEvidence markEvidence(boolean presumed) {
        var found = new MarkEvidence(presumed);
        witnesses.call(evidence(), Kind::isNumber, found::add);
        return found;
    }

    private char provenOrder() {
        var orders = new HashSet<Character>();
        witnesses.call(evidence(), kind -> kind == Kind.DATE, (column, kind, text, sound) -> {
            char shown = Dates.provenOrder(text);
            if (shown != 0 && !orders.contains(shown) && sound.getAsBoolean()) {
                orders.add(shown);
            }
            return orders.size() < 2;
        });
        return orders.size() == 1 ? orders.iterator().next() : UNKNOWN;
    }

    /** Whether the source departs from decimal points and from dates that begin with the year. */
    private boolean isParticular(@Nullable Row reject) {
        if (excerpt || givenMark != UNKNOWN || hasPattern() || (used.get() & (COMMA | DAY_FIRST | MONTH_FIRST)) != 0) {
            return true;
        } else if (particular == null) {
            var rows = new AtomicInteger();
            particular = departs(visitor -> survey.rows(row -> rows.incrementAndGet() <= SAMPLE && visitor.test(row)));
        }
        return particular || (reject != null && witnesses.any(reject, Notation::isOwnSpelling));
    }

    private boolean departs(Survey rows) {
        var found = new AtomicBoolean();
        rows.rows(row -> {
            found.set(witnesses.any(row, Notation::isOwnSpelling));
            return !found.get();
        });
        return found.get();
    }

    private static boolean isOwnSpelling(String text) {
        return (text.indexOf(',') >= 0 && Numbers.isNumber(text)) || Dates.hasDayAndMonthFirst(text);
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
