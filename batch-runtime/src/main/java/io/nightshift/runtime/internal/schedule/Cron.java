package io.nightshift.runtime.internal.schedule;

import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneRules;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.TimeZone;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.quartz.CronExpression;

/**
 * A cron expression in a time zone. Quartz finds the wall-clock times, and this class places them in the zone.
 *
 * <p>A time that daylight saving skips fires at the moment of the change, and one that it repeats fires the first
 * time only. An expression for every hour goes by elapsed time instead, and so neither pauses nor bunches.
 */
final class Cron {
    private static final List<String> DAYS = List.of("SUN", "MON", "TUE", "WED", "THU", "FRI", "SAT", "SUN");

    /** A weekday's number, as opposed to a step or the n-th of the month. */
    private static final Pattern DAY_NUMBER = Pattern.compile("(?<![/#\\d])[0-7](?!\\d)");

    private final CronExpression wallClock;
    private final boolean everyHour;
    private final ZoneRules rules;

    /**
     * Reads crontab's five fields, or six that begin with the second.
     *
     * @throws IllegalArgumentException saying what is wrong
     */
    Cron(String expression, ZoneId zone) {
        List<String> fields = quartzFields(expression);
        try {
            wallClock = new CronExpression(String.join(" ", fields));
        } catch (java.text.ParseException e) {
            throw new IllegalArgumentException("\"" + expression + "\" is no cron expression: " + e.getMessage(), e);
        }
        wallClock.setTimeZone(TimeZone.getTimeZone(ZoneOffset.UTC));
        everyHour = List.of("*", "*/1", "0/1", "0-23").contains(fields.get(2));
        rules = zone.getRules();
    }

    private static List<String> quartzFields(String expression) {
        var fields = new ArrayList<>(List.of(expression.strip().split("\\s+", -1)));
        if (fields.size() == 5) {
            fields.add(0, "0");
            fields.set(
                    5,
                    DAY_NUMBER
                            .matcher(fields.get(5).replace("0-7", "0-6"))
                            .replaceAll(day -> DAYS.get(Integer.parseInt(day.group()))));
        } else if (fields.size() != 6) {
            throw new IllegalArgumentException(
                    "expected five fields (minute, hour, day, month, weekday), or six with the second first, found \""
                            + expression + "\"");
        } else if (DAY_NUMBER.matcher(fields.get(5)).find()) {
            throw new IllegalArgumentException(
                    "with six fields, some schedulers count weekdays from Sunday and others from Monday. Write their names, as in MON-FRI");
        }
        boolean anyDate = List.of("*", "?").contains(fields.get(3));
        boolean anyWeekday = List.of("*", "?").contains(fields.get(5));
        if (anyWeekday) {
            fields.set(3, anyDate ? "*" : fields.get(3));
            fields.set(5, "?");
        } else if (anyDate) {
            fields.set(3, "?");
        } else {
            throw new IllegalArgumentException(
                    "give a day of the month or a weekday, not both. Use two schedules for either");
        }
        return fields;
    }

    /** The first fire time later than that, if there is one. */
    Optional<Instant> next(Instant after) {
        return everyHour ? nextByElapsedTime(after, after) : nextOnTheWallClock(after);
    }

    private Optional<Instant> nextByElapsedTime(Instant after, Instant offsetAt) {
        ZoneOffset offset = rules.getOffset(offsetAt);
        Optional<Instant> next = next(LocalDateTime.ofInstant(after, offset)).map(time -> time.toInstant(offset));
        ZoneOffsetTransition change = rules.nextTransition(offsetAt);
        return next.isPresent() && change != null && !next.get().isBefore(change.getInstant())
                ? nextByElapsedTime(change.getInstant().minusSeconds(1), change.getInstant())
                : next;
    }

    private Optional<Instant> nextOnTheWallClock(Instant after) {
        return Stream.iterate(
                        next(LocalDateTime.ofInstant(after, rules.getOffset(after))),
                        Optional::isPresent,
                        time -> time.flatMap(this::next))
                .map(time -> place(time.orElseThrow()))
                .filter(time -> time.isAfter(after))
                .findFirst();
    }

    private Instant place(LocalDateTime time) {
        ZoneOffsetTransition change = rules.getTransition(time);
        return change != null && change.isGap() ? change.getInstant() : time.toInstant(rules.getOffset(time));
    }

    private Optional<LocalDateTime> next(LocalDateTime after) {
        return Optional.ofNullable(wallClock.getTimeAfter(java.util.Date.from(after.toInstant(ZoneOffset.UTC))))
                .map(time -> LocalDateTime.ofInstant(time.toInstant(), ZoneOffset.UTC));
    }

    /** The fire times later than the first instant, up to and including the second. */
    Stream<Instant> between(Instant after, Instant until) {
        return Stream.iterate(
                        next(after),
                        time -> time.isPresent() && !time.get().isAfter(until),
                        time -> time.flatMap(this::next))
                .map(Optional::orElseThrow);
    }
}
