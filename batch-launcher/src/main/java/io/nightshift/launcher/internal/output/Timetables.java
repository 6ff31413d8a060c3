package io.nightshift.launcher.internal.output;

import io.nightshift.operations.Firing;
import io.nightshift.operations.Schedule;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Schedules and firings as tables. */
public final class Timetables {
    private Timetables() {}

    public static String schedules(List<Schedule> schedules) {
        var table = new Table("Name", "Job", "Next", "Fires");
        for (Schedule schedule : schedules) {
            Instant next = schedule.next();
            table.add(schedule.name(), schedule.job(), next == null ? "" : Words.moment(next), schedule.rule());
        }
        return schedules.isEmpty() ? "The settings have no schedules or triggers." : table.toString();
    }

    /** Fire times, each with its firing if it has had one. */
    public static String preview(List<Instant> times, Map<Instant, Firing> firings) {
        var table = firingTable();
        for (Instant time : times) {
            Firing firing = firings.get(time);
            if (firing == null) {
                table.add(Words.moment(time), "not fired", "", "");
            } else {
                add(table, firing);
            }
        }
        return times.isEmpty() ? "The schedule has had no fire time on those days." : table.toString();
    }

    public static String firings(List<Firing> firings) {
        var table = firingTable();
        firings.forEach(firing -> add(table, firing));
        return table.toString();
    }

    private static Table firingTable() {
        return new Table("Due", "Status", ">Execution", "Note");
    }

    private static void add(Table table, Firing firing) {
        table.add(
                Words.moment(firing.dueAt()),
                Objects.toString(firing.status(), firing.state().name()),
                Objects.toString(firing.executionId(), ""),
                Objects.toString(firing.note(), ""));
    }
}
