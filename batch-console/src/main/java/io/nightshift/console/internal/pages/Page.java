package io.nightshift.console.internal.pages;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.nightshift.NightshiftException;
import io.nightshift.console.internal.Executions;
import io.nightshift.explore.ExecutionSummary;
import io.nightshift.operations.Firing;
import jakarta.batch.runtime.BatchStatus;
import java.net.URLEncoder;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * What every page knows: where its links lead, who is looking, and how to write times.
 *
 * @param problem why the form that was just sent was refused, or null
 */
public record Page(
        String base,
        boolean operator,
        boolean signsOut,
        String database,
        ZoneId zone,
        Instant now,
        @Nullable NightshiftException problem) {
    Page refused(NightshiftException cause) {
        return new Page(base, operator, signsOut, database, zone, now, cause);
    }

    public String run(long executionId) {
        return base + "runs/" + executionId;
    }

    public String job(String name) {
        return base + "jobs/" + encode(name);
    }

    public static String encode(String text) {
        return URLEncoder.encode(text, UTF_8).replace("+", "%20");
    }

    /** As short as stays clear: today's times have no date, and this year's no year. */
    public String time(Instant time) {
        LocalDate day = LocalDate.ofInstant(time, zone);
        LocalDate today = LocalDate.ofInstant(now, zone);
        return format(
                time,
                day.equals(today)
                        ? "HH:mm:ss"
                        : day.getYear() == today.getYear() ? "EEE d MMM, HH:mm:ss" : "d MMM uuuu, HH:mm:ss");
    }

    public String format(Instant time, String pattern) {
        return DateTimeFormatter.ofPattern(pattern, Locale.ENGLISH).format(time.atZone(zone));
    }

    public String relative(Instant time) {
        Duration apart = Duration.between(now, time).abs();
        String amount = apart.toDays() > 1
                ? apart.toDays() + " days"
                : apart.toHours() > 1
                        ? apart.toHours() + " h"
                        : apart.toMinutes() > 0 ? apart.toMinutes() + " min" : apart.toSeconds() + " s";
        return apart.toSeconds() == 0 ? "now" : time.isAfter(now) ? "in " + amount : amount + " ago";
    }

    public static String duration(Duration time) {
        if (time.toMinutes() < 1) {
            return time.toSeconds() < 1
                    ? Math.max(0, time.toMillis()) + " ms"
                    : String.format(Locale.ROOT, "%.1f s", time.toMillis() / 1000.0);
        }
        return time.toHours() < 1
                ? "%d min %d s".formatted(time.toMinutes(), time.toSecondsPart())
                : "%d h %d min".formatted(time.toHours(), time.toMinutesPart());
    }

    /** A long path loses its beginning, since its end is what tells it from others. */
    public static String brief(String value) {
        return value.length() > 30 && value.startsWith("/") ? "\u2026" + value.substring(value.length() - 28) : value;
    }

    public static String number(long value) {
        return String.format(Locale.ROOT, "%,d", value);
    }

    /** A status as a word, which is also its class in the stylesheet. */
    public static String word(Enum<?> status) {
        return status == BatchStatus.STARTED
                ? "running"
                : status == BatchStatus.STARTING ? "waiting" : status.name().toLowerCase(Locale.ROOT);
    }

    public static String word(ExecutionSummary execution) {
        return Executions.isNoop(execution) ? "no-op" : word(execution.status());
    }

    public static String word(Firing firing) {
        BatchStatus status = firing.status();
        if (status == null || firing.state() == Firing.State.SKIPPED || firing.state() == Firing.State.REFUSED) {
            return word(firing.state());
        }
        return word(status);
    }
}
