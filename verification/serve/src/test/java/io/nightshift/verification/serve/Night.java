package io.nightshift.verification.serve;

import static org.awaitility.Awaitility.await;

import io.nightshift.explore.ExecutionSummary;
import io.nightshift.launch.JobRequest;
import io.nightshift.launch.LaunchResult;
import io.nightshift.operations.ControlRoom;
import io.nightshift.operations.Firing;
import io.nightshift.operations.Scheduler;
import io.nightshift.se.Nightshift;
import io.nightshift.testkit.Database;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.Callable;

/** A runtime with the sample jobs on a new database and a settable clock, whose scheduler the test drives. */
final class Night implements AutoCloseable {
    final SettableClock clock = new SettableClock(Instant.now());
    final Sql sql;
    private Nightshift runtime;

    Night(Database database) {
        sql = new Sql(database.newUrl());
        sql.execute(SampleJobs.TABLES);
    }

    /** Shuts down, if it is up, and comes up with these settings, one {@code key = value} a line. */
    Night boot(String settings) {
        close();
        var builder = Nightshift.builder()
                .ignoreAmbientSettings()
                .database(sql.url())
                .set("time-zone", "UTC")
                .clock(clock)
                .beans(SampleJobs.class);
        settings.lines()
                .map(line -> line.split("=", 2))
                .forEach(setting -> builder.set(setting[0].strip(), setting[1]));
        runtime = builder.start();
        return this;
    }

    ControlRoom room() {
        return runtime.controlRoom();
    }

    Scheduler scheduler() {
        return room().scheduler();
    }

    /** Sets the clock and lets the scheduler work until no firing is open. */
    void settleAt(String time) {
        clock.set(time);
        settle();
    }

    void settle() {
        serveUntil(() -> firings(null).stream().noneMatch(Firing::isOpen));
    }

    void serveUntil(Callable<Boolean> condition) {
        until(() -> {
            scheduler().runOnce();
            return condition.call();
        });
    }

    static void until(Callable<Boolean> condition) {
        await().pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(20))
                .atMost(Duration.ofMinutes(1))
                .until(condition);
    }

    /** Oldest first. */
    List<Firing> firings(String schedule) {
        return scheduler().firings(schedule, null, Long.MAX_VALUE, 5000).stream()
                .sorted(Comparator.comparing(Firing::dueAt).thenComparingLong(Firing::id))
                .toList();
    }

    List<Firing.State> states(String schedule) {
        return firings(schedule).stream().map(Firing::state).toList();
    }

    /** What the job's instances have recorded, in their order. */
    List<String> done(String job) {
        return sql.rows("select item from done where job = '" + job + "' order by instance");
    }

    void turnOn(String name) {
        sql.execute("insert into switch values ('" + name + "')");
    }

    void turnOff() {
        sql.execute("delete from switch");
    }

    LaunchResult launch(JobRequest request) {
        return room().launcher().run(request);
    }

    ExecutionSummary run(JobRequest request) {
        return ((LaunchResult.Finished) launch(request)).execution();
    }

    @Override
    public void close() {
        if (runtime != null) {
            runtime.close();
        }
    }
}
