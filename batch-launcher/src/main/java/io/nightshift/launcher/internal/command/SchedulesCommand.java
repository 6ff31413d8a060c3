package io.nightshift.launcher.internal.command;

import io.nightshift.launcher.internal.output.Json;
import io.nightshift.launcher.internal.output.Timetables;
import io.nightshift.operations.Schedule;
import java.util.List;
import picocli.CommandLine.Command;

@Command(
        description = "Checks the schedules and triggers in the settings, and lists them.",
        footer = "  nightshift schedules --profile prod")
final class SchedulesCommand implements Action {
    @Override
    public int run(Session session) {
        List<Schedule> schedules = session.runtime().controlRoom().scheduler().schedules();
        session.answer(
                () -> schedules.stream()
                        .map(schedule -> new Json()
                                .with("name", schedule.name())
                                .with("job", schedule.job())
                                .with("rule", schedule.rule())
                                .with("next", schedule.next()))
                        .toList(),
                () -> Timetables.schedules(schedules));
        return Exit.OK;
    }
}
