package io.nightshift.console.internal.rest;

import static java.util.Objects.requireNonNullElse;

import io.micrometer.core.instrument.MultiGauge;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.binder.jvm.JvmMemoryMetrics;
import io.micrometer.core.instrument.binder.jvm.JvmThreadMetrics;
import io.micrometer.core.instrument.binder.system.UptimeMetrics;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import io.nightshift.console.internal.Executions;
import io.nightshift.explore.Counts;
import io.nightshift.operations.ControlRoom;
import io.nightshift.operations.Firing;
import io.nightshift.operations.JobStatistics;
import io.nightshift.operations.Schedule;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Gauges that are read from the repository at each scrape. So they cover every process's runs, and cost a job nothing. */
final class Metrics {
    private static final int MOST_WAITING = 10_000;
    private static final Map<String, ToLongFunction<Counts>> OUTCOMES = Map.of(
            "read", Counts::read, "written", Counts::written, "filtered", Counts::filtered, "skipped", Counts::skipped);

    private final ControlRoom room;
    private final PrometheusMeterRegistry registry = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
    private final Map<String, MultiGauge> gauges = new HashMap<>();

    Metrics(ControlRoom room) {
        this.room = room;
        Stream.of(new JvmMemoryMetrics(), new JvmThreadMetrics(), new UptimeMetrics())
                .forEach(binder -> binder.bindTo(registry));
    }

    synchronized String scrape() {
        List<JobStatistics> jobs = room.monitor().statistics();
        perJob("job.running", "Live executions", jobs, JobStatistics::running);
        perJob(
                "job.failed.instances",
                "Instances that failed and are neither restarted nor abandoned",
                jobs,
                JobStatistics::failed);
        perJob(
                "job.last.success.timestamp.seconds",
                "When the job last completed; 0 if it never has",
                jobs,
                job -> seconds(job.lastSuccess()));
        perJob(
                "job.last.success.duration.seconds",
                "How long that execution took",
                jobs,
                job -> requireNonNullElse(job.lastDuration(), Duration.ZERO).toMillis() / 1000.0);
        set(
                "job.last.items",
                "Items of the latest execution so far",
                jobs.stream()
                        .flatMap(job -> Executions.latest(room.explorer(), job.job()).stream())
                        .flatMap(execution -> OUTCOMES.entrySet().stream()
                                .map(outcome -> MultiGauge.Row.of(
                                        Tags.of("name", execution.jobName(), "outcome", outcome.getKey()),
                                        Executions.total(execution, outcome.getValue())))));
        List<Schedule> schedules = room.scheduler().schedules();
        List<Firing> waiting = room.scheduler().firings(null, Firing.State.WAITING, Long.MAX_VALUE, MOST_WAITING);
        perSchedule(
                "schedule.next.timestamp.seconds",
                "When it fires next; 0 for a trigger",
                schedules,
                schedule -> seconds(schedule.next()));
        perSchedule(
                "schedule.waiting",
                "Firings that are due and have not started",
                schedules,
                schedule -> waiting.stream()
                        .filter(firing -> firing.schedule().equals(schedule.name()))
                        .count());
        perSchedule(
                "schedule.broken",
                "1 if this process's last look at it failed",
                schedules,
                schedule -> schedule.problem() == null ? 0 : 1);
        return registry.scrape();
    }

    /** Prometheus keeps the label {@code job} for itself. */
    private void perJob(
            String name, String description, List<JobStatistics> jobs, Function<JobStatistics, Number> value) {
        set(
                name,
                description,
                jobs.stream().map(job -> MultiGauge.Row.of(Tags.of("name", job.job()), value.apply(job))));
    }

    private void perSchedule(
            String name, String description, List<Schedule> schedules, Function<Schedule, Number> value) {
        set(
                name,
                description,
                schedules.stream()
                        .map(schedule -> MultiGauge.Row.of(Tags.of("name", schedule.name()), value.apply(schedule))));
    }

    private void set(String name, String description, Stream<MultiGauge.Row<?>> rows) {
        gauges.computeIfAbsent(
                        name,
                        key -> MultiGauge.builder("nightshift." + key)
                                .description(description)
                                .register(registry))
                .register(rows.toList(), true);
    }

    private static long seconds(@Nullable Instant time) {
        return time == null ? 0 : time.getEpochSecond();
    }
}
