package io.nightshift.runtime.internal.schedule;

import static java.util.Objects.requireNonNullElse;

import io.nightshift.InvalidRequestException;
import io.nightshift.persistence.internal.OperatingStores;
import io.nightshift.persistence.internal.StoredFiring;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Fires at the times of a cron expression. The time is the firing's key. */
final class CronSource implements Source {
    /** A firing that is seen later than this was missed. */
    private static final Duration ON_TIME = Duration.ofMinutes(1);

    private static final int MOST_CAUGHT_UP = 1_000;
    private static final int MOST_BACKFILLED = 10_000;

    /** Which of the firings that no process was there for still run. */
    private enum Missed {
        ALL,
        LATEST,
        NONE
    }

    private final Plan plan;
    private final Cron cron;
    private final String rule;
    private final Missed missed;
    private @Nullable Instant lookedUntil;

    CronSource(Section section, Plan plan) {
        this.plan = plan;
        try {
            this.cron = section.require("cron", expression -> new Cron(expression, plan.zone()));
        } catch (NoClassDefFoundError e) {
            throw section.wrong("needs Quartz. Add the dependency org.quartz-scheduler:quartz.");
        }
        this.rule = section.require("cron", expression -> expression.replaceAll("\\s+", " ")) + " " + plan.zone();
        this.missed = section.choice("missed", Missed.ALL);
        if (cron.next(Instant.EPOCH).isEmpty()) {
            throw section.wrong("never fires: no date matches " + rule + ".");
        }
    }

    @Override
    public Plan plan() {
        return plan;
    }

    @Override
    public String rule() {
        return rule;
    }

    @Override
    public boolean provides(String variable) {
        return false;
    }

    Optional<Instant> next(Instant now) {
        return cron.next(now);
    }

    @Override
    public void look(OperatingStores stores, Instant now) {
        if (lookedUntil != null && cron.between(lookedUntil, now).findAny().isEmpty()) {
            return;
        }
        String name = "schedule " + plan.name();
        String stored = stores.cursors().get(name, position(now));
        // Times before a change of rule were not missed: the schedule did not ask for them then.
        Instant since = stored.endsWith("Z " + rule)
                ? Instant.parse(stored.substring(0, stored.indexOf(' ')))
                : requireNonNullElse(lookedUntil, now);
        if (!since.isAfter(now)) {
            stores.firings().add(due(since, now));
            stores.cursors().move(name, stored, position(now));
        }
        lookedUntil = now;
    }

    private String position(Instant time) {
        return time + " " + rule;
    }

    private List<StoredFiring.New> due(Instant since, Instant now) {
        var times = new ArrayDeque<Instant>();
        var firings = new ArrayList<StoredFiring.New>();
        cron.between(since, now).forEachOrdered(time -> {
            times.add(time);
            if (times.size() > MOST_CAUGHT_UP) {
                Instant dropped = times.remove();
                if (firings.isEmpty()) {
                    firings.add(firing(dropped)
                            .skipped("More than " + MOST_CAUGHT_UP
                                    + " firings were missed, from this one on. Those before the last " + MOST_CAUGHT_UP
                                    + " run only in a backfill."));
                }
            }
        });
        for (Instant time : times) {
            boolean runs = missed == Missed.ALL
                    || !time.plus(ON_TIME).isBefore(now)
                    || (missed == Missed.LATEST && time.equals(times.getLast()));
            firings.add(runs ? firing(time) : firing(time).skipped("No process was serving at that time."));
        }
        return firings;
    }

    private StoredFiring.New firing(Instant time) {
        return plan.firing(time.toString(), time, Map.of());
    }

    /** A firing for the past, which can have no deadline. */
    StoredFiring.New backfill(Instant time) {
        return StoredFiring.New.waiting(plan.name(), time.toString(), plan.job().name(), time, Map.of(), null);
    }

    List<Instant> times(LocalDate from, LocalDate to, Instant now) {
        if (to.isBefore(from) || from.getYear() < 1970 || to.getYear() > 9999) {
            throw new InvalidRequestException(
                    "Expected a first and then a last day, from 1970 on, found " + from + " and " + to + ".");
        }
        Instant end = to.plusDays(1).atStartOfDay(plan.zone()).toInstant().minusSeconds(1);
        List<Instant> times = cron.between(
                        from.atStartOfDay(plan.zone()).toInstant().minusSeconds(1), end.isAfter(now) ? now : end)
                .limit(MOST_BACKFILLED + 1L)
                .toList();
        if (times.size() > MOST_BACKFILLED) {
            throw new InvalidRequestException("Schedule '" + plan.name() + "' fires more than " + MOST_BACKFILLED
                    + " times from " + from + " to " + to + ". Take fewer days at a time.");
        }
        return times;
    }
}
