package io.nightshift.launcher.internal.command;

import io.nightshift.InvalidRequestException;
import io.nightshift.launcher.internal.output.Json;
import io.nightshift.launcher.internal.output.Timetables;
import io.nightshift.operations.Firing;
import io.nightshift.operations.Scheduler;
import io.nightshift.parameter.ParameterType;
import jakarta.batch.runtime.BatchStatus;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description =
                "Runs a schedule's firings for past days, and waits for them. Those that have run are left alone.",
        footer = "  nightshift backfill nightly --from 2026-01-01 --to 2026-01-31")
final class BackfillCommand implements Action {
    private static final long POLL_MILLIS = 100;

    @Parameters(paramLabel = "SCHEDULE", description = "The schedule's name in the settings.")
    private String schedule = "";

    @Option(
            names = "--from",
            required = true,
            paramLabel = "DATE",
            description = "The first day on which it fired, in its zone.")
    private String from = "";

    @Option(names = "--to", required = true, paramLabel = "DATE", description = "The last day.")
    private String to = "";

    @Option(names = "--dry-run", description = "Only lists the fire times, with what has come of each.")
    private boolean dryRun;

    @Override
    public boolean runsJobs() {
        return true;
    }

    @Override
    public int run(Session session) throws InterruptedException {
        LocalDate first = date("--from", from);
        LocalDate last = date("--to", to);
        Scheduler scheduler = session.runtime().controlRoom().scheduler();
        if (dryRun) {
            preview(session, scheduler.fireTimes(schedule, first, last), scheduler.firings(schedule, first, last));
            return Exit.OK;
        }
        Set<Long> ids = scheduler.backfill(schedule, first, last).stream()
                .map(Firing::id)
                .collect(Collectors.toSet());
        boolean finished = await(session, scheduler, ids);
        List<Firing> firings = scheduler.firings(schedule, first, last).stream()
                .filter(firing -> ids.contains(firing.id()))
                .toList();
        session.answer(
                () -> firings.stream()
                        .map(firing -> json(firing.dueAt(), firing))
                        .toList(),
                () -> Timetables.firings(firings) + "\n\nDatabase: " + session.database());
        if (!finished) {
            session.terminal.message(
                    "Stopped. The rest stay queued, for 'serve' or for: " + session.sameCommand(List.of()));
            return Exit.STOPPED;
        }
        return firings.stream().allMatch(firing -> firing.status() == BatchStatus.COMPLETED) ? Exit.OK : Exit.FAILED;
    }

    private static void preview(Session session, List<Instant> times, List<Firing> firings) {
        Map<Instant, Firing> recorded = firings.stream().collect(Collectors.toMap(Firing::dueAt, firing -> firing));
        session.answer(
                () -> times.stream().map(time -> json(time, recorded.get(time))).toList(),
                () -> Timetables.preview(times, recorded));
    }

    private static Json json(Instant dueAt, @Nullable Firing firing) {
        return new Json()
                .with("dueAt", dueAt)
                .with("state", firing == null ? null : firing.state())
                .with("executionId", firing == null ? null : firing.executionId())
                .with("status", firing == null ? null : firing.status())
                .with("note", firing == null ? null : firing.note());
    }

    /** Returns false if a signal came first. */
    private boolean await(Session session, Scheduler scheduler, Set<Long> ids) throws InterruptedException {
        var stopped = new CountDownLatch(1);
        session.stopRequest.onSignal(stopped::countDown);
        String said = "";
        do {
            List<Firing> open = scheduler.dispatch(schedule).stream()
                    .filter(firing -> ids.contains(firing.id()))
                    .toList();
            if (open.isEmpty()) {
                return true;
            }
            Firing head = open.get(0);
            String progress = (ids.size() - open.size()) + " of " + ids.size() + " firings are over."
                    + (head.note() == null ? "" : " " + head.note());
            if (!progress.equals(said)) {
                session.terminal.message(progress);
                said = progress;
            }
        } while (!stopped.await(POLL_MILLIS, TimeUnit.MILLISECONDS));
        return false;
    }

    private static LocalDate date(String option, String text) {
        try {
            return LocalDate.parse(ParameterType.DATE.canonical(text));
        } catch (IllegalArgumentException e) {
            throw new InvalidRequestException(option + ": " + e.getMessage() + ".", e);
        }
    }
}
