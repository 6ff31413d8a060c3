package io.nightshift.runtime.internal.schedule;

import io.nightshift.InvalidRequestException;
import io.nightshift.operations.PurgeRule;
import io.nightshift.runtime.internal.Engine;
import io.nightshift.runtime.internal.Settings;
import io.nightshift.runtime.internal.execution.Restrictions;
import io.nightshift.spi.Durations;
import io.nightshift.spi.Names;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * All that the settings ask of unattended operation, read and checked.
 *
 * @param sources by name
 * @param retention the standing rule, if there is one
 */
record Timetable(
        SortedMap<String, Source> sources,
        boolean hasWindows,
        @Nullable PurgeRule retention) {
    private static final List<String> EVENTS = List.of("file", "after", "sql", "sql-rows");

    static Timetable read(Engine engine) {
        Settings settings = engine.platform().settings();
        var sources = new TreeMap<String, Source>();
        for (Section section : Section.all(settings, "schedule")) {
            add(sources, section, new CronSource(section, Plan.read(section, engine)), engine);
        }
        for (Section section : Section.all(settings, "trigger")) {
            add(sources, section, trigger(section, Plan.read(section, engine), engine), engine);
        }
        refuseCircles(sources.values());
        Duration age = settings.find("retention.age", Durations::parse).orElse(null);
        Integer count = settings.find("retention.count", Settings::wholeNumber).orElse(null);
        return new Timetable(
                sources,
                checkRestrictions(engine),
                age == null && count == null ? null : new PurgeRule(null, age, count));
    }

    private static Source trigger(Section section, Plan plan, Engine engine) {
        List<String> events = EVENTS.stream().filter(section::has).toList();
        if (events.size() != 1) {
            String what = "exactly one of the settings " + String.join(", ", EVENTS);
            throw events.isEmpty() ? section.lacks(what, EVENTS) : section.wrong("needs " + what + ".");
        }
        return switch (events.get(0)) {
            case "file" -> new FileSource(section, plan);
            case "after" -> new AfterSource(section, plan, engine);
            default -> new SqlSource(section, plan, engine.platform());
        };
    }

    private static void add(Map<String, Source> sources, Section section, Source source, Engine engine) {
        section.refuseUnknown();
        source.plan().check(section, source, engine);
        if (sources.put(section.name(), source) != null) {
            throw section.wrong("has the name of a schedule. Rename one.");
        }
    }

    private static void refuseCircles(Collection<Source> sources) {
        var chained = new ArrayList<>(sources.stream()
                .filter(AfterSource.class::isInstance)
                .map(AfterSource.class::cast)
                .toList());
        // Takes away the triggers that no other one sets off, until only circles are left.
        for (int round = chained.size(); round > 0; round--) {
            Set<String> started =
                    chained.stream().map(trigger -> trigger.plan().job().name()).collect(Collectors.toSet());
            chained.removeIf(trigger -> !started.contains(trigger.after()));
        }
        if (!chained.isEmpty()) {
            throw new InvalidRequestException("The triggers "
                    + chained.stream().map(trigger -> trigger.plan().name()).toList()
                    + " start jobs after one another in a circle, which would never end. Remove one.");
        }
    }

    /** A misspelt job would run unrestricted. Returns whether any job has a window. */
    private static boolean checkRestrictions(Engine engine) {
        Settings settings = engine.platform().settings();
        boolean windows = false;
        for (String key : settings.keysAfter("job.")) {
            String job = key.substring(0, key.lastIndexOf('.'));
            if (!engine.catalog().names().contains(job)) {
                throw new InvalidRequestException("Setting 'job." + key + "' names no deployed job."
                        + Names.hint(job, engine.catalog().names()));
            }
            windows |= Restrictions.of(settings, job).window() != null;
        }
        return windows;
    }
}
