package io.nightshift.runtime.internal.execution;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalTime;
import java.time.ZoneId;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The hours of each day, on the wall clock of a zone, in which a job may run. It includes its start and not its end. */
public record Window(LocalTime opens, LocalTime closes, ZoneId zone) {
    private static final Pattern FORM = Pattern.compile("(\\d{1,2}):(\\d\\d) *- *(\\d{1,2}):(\\d\\d)(?: +(\\S+))?");

    /**
     * Reads {@code 22:00-06:00}, which a zone may follow.
     *
     * @throws IllegalArgumentException saying what was expected
     */
    static Window parse(String text, ZoneId defaultZone) {
        Matcher form = FORM.matcher(text);
        var wrong = new IllegalArgumentException(
                "expected two different times, as in 22:00-06:00 or 22:00-06:00 Europe/London, found \"" + text + "\"");
        if (!form.matches()) {
            throw wrong;
        }
        try {
            var window = new Window(
                    time(form.group(1), form.group(2)),
                    time(form.group(3), form.group(4)),
                    form.group(5) == null ? defaultZone : ZoneId.of(form.group(5)));
            if (window.opens.equals(window.closes)) {
                throw wrong;
            }
            return window;
        } catch (DateTimeException e) {
            wrong.initCause(e);
            throw wrong;
        }
    }

    private static LocalTime time(String hour, String minute) {
        return hour.equals("24") && minute.equals("00")
                ? LocalTime.MIDNIGHT
                : LocalTime.of(Integer.parseInt(hour), Integer.parseInt(minute));
    }

    public boolean isOpen(Instant now) {
        LocalTime time = LocalTime.ofInstant(now, zone);
        return opens.isBefore(closes)
                ? !time.isBefore(opens) && time.isBefore(closes)
                : !time.isBefore(opens) || time.isBefore(closes);
    }

    @Override
    public String toString() {
        return opens + "-" + closes + " " + zone;
    }
}
