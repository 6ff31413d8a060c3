package io.nightshift.launcher.internal.output;

import io.nightshift.operations.Firing;
import io.nightshift.operations.Schedule;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;

/** Schedules and firings as tables. */
public final class Timetables {
    private static final String NO_TIMES = "The schedule has had no fire time on those days.";

    private Timetables() {}

    public static String schedules(List<Schedule> schedules) {
        var table = new Table("Name", "Job", "Next", "Fires");
        for (Schedule schedule : schedules) {
            Instant next = schedule.next();
            table.add(schedule.name(), schedule.job(), next == null ? "" : Words.moment(next), schedule.rule());
        }
        return schedules.isEmpty() ? "The settings have no schedules or triggers." : table.toString();
    }

    public static String times(List<Instant> times) {
        return times.isEmpty() ? NO_TIMES : times.stream().map(Words::moment).collect(Collectors.joining("\n"));
    }

    public static String firings(List<Firing> firings) {
        var table = new Table("Due", "Status", ">Execution", "Note");
        for (Firing firing : firings) {
            table.add(
                    Words.moment(firing.dueAt()),
                    Objects.toString(firing.status(), firing.state().name()),
                    Objects.toString(firing.executionId(), ""),
                    Objects.toString(firing.note(), ""));
        }
        return firings.isEmpty() ? NO_TIMES : table.toString();
    }
}
