package io.nightshift.persistence.internal;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.nightshift.explore.ExecutionSummary;
import io.nightshift.operations.JobStatistics;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** Questions about executions across jobs, for monitors and triggers. */
public final class Standings {
    /** A condition on {@code batch_job_execution}: it did work, rather than find its instance complete. */
    static final String NOT_NOOP = "coalesce(exit_code, '') <> '" + ExecutionSummary.NOOP + "'";

    /** A condition on {@code batch_job_execution}: its instance awaits a restart. The index of those answers it. */
    static final String UNFINISHED = "status in ('FAILED', 'STOPPED') and not resumed";

    private final Sessions sessions;

    Standings(Sessions sessions) {
        this.sessions = sessions;
    }

    public List<JobStatistics> statistics(Collection<String> jobs) {
        return sessions.read(session -> {
            Map<String, Long> running = countByJob(session, Database.LIVE);
            Map<String, Long> failed = countByJob(session, "status || '' = 'FAILED' and " + UNFINISHED);
            return jobs.stream()
                    .map(job -> {
                        Optional<Success> success = lastSuccess(session, job);
                        return new JobStatistics(
                                job,
                                running.getOrDefault(job, 0L),
                                failed.getOrDefault(job, 0L),
                                success.map(Success::end).orElse(null),
                                success.map(last -> Duration.between(last.start(), last.end()))
                                        .orElse(null));
                    })
                    .toList();
        });
    }

    /** The ids of the executions that did work and have ended since then, in the order of their ends. */
    public List<Long> endedSince(Instant since) {
        return sessions.read(session -> session
                .rows(
                        "select id, 0 from " + session.table("batch_job_execution") + " where ended_at >= ?1 and "
                                + NOT_NOOP + " order by ended_at",
                        since)
                .stream()
                .map(row -> Columns.number(row[0]))
                .toList());
    }

    /** The executions that a window stopped, and that no firing is looking after. */
    public List<StoredExecution> stoppedByWindow() {
        return sessions.read(session -> session.executions()
                .where("interruption = '" + Interruption.WINDOW + "' and " + UNFINISHED
                        + " and not exists (select 1 from " + session.table("batch_firing")
                        + " firing where firing.instance_id = batch_job_execution.instance_id and ("
                        + FiringStore.OPEN + " or firing_key = 'execution ' || batch_job_execution.id))"));
    }

    private static Map<String, Long> countByJob(Session session, String condition) {
        return session
                .rows("select job_name || '', count(*) from " + session.table("batch_job_execution") + " where "
                        + condition + " group by 1")
                .stream()
                .collect(Collectors.toMap(row -> (String) row[0], row -> Columns.number(row[1])));
    }

    private record Success(Instant start, Instant end) {}

    private static Optional<Success> lastSuccess(Session session, String job) {
        return session.executions()
                .first("status = 'COMPLETED' and " + NOT_NOOP + " and " + ExecutionFilter.NEWEST_OF_JOB, job)
                .map(last -> new Success(
                        requireNonNullElse(last.startedAt(), last.createdAt()), requireNonNull(last.endedAt())))
                .or(() -> session.one(
                        row -> new Success(row.instant("purged_started_at"), row.instant("purged_ended_at")),
                        "select purged_started_at, purged_ended_at from " + session.table("batch_job_instance")
                                + " where purged_status = 'COMPLETED' and " + ExecutionFilter.NEWEST_OF_JOB
                                + " limit 1",
                        job));
    }
}
