package io.nightshift.persistence.internal;

import static java.util.Objects.requireNonNullElse;

import io.nightshift.operations.PurgeReport;
import io.nightshift.operations.PurgeRule;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.function.Function;

/** Removes the history of instances that are over, and leaves each one's row as the record that it ran. */
public final class PurgeStore {
    /** Few enough that running jobs on SQLite get their turn between the transactions. */
    private static final int INSTANCES_PER_TRANSACTION = 250;

    private static final Duration NOTICES_KEPT = Duration.ofDays(7);

    private final Sessions sessions;

    PurgeStore(Sessions sessions) {
        this.sessions = sessions;
    }

    /** Counts what the rule selects at that moment, and removes it too if asked. */
    public PurgeReport apply(PurgeRule rule, Instant now, boolean remove) {
        List<Long> instances = sessions.read(session -> select(session, rule, now));
        PurgeReport total = PurgeReport.NOTHING;
        for (int from = 0; from < instances.size(); from += INSTANCES_PER_TRANSACTION) {
            String ids =
                    Columns.list(instances.subList(from, Math.min(instances.size(), from + INSTANCES_PER_TRANSACTION)));
            total = total.plus(
                    remove
                            ? sessions.write(session -> remove(session, ids))
                            : sessions.read(session -> count(session, ids)));
        }
        if (remove) {
            new NoticeStore(sessions).forget(now.minus(NOTICES_KEPT));
        }
        return total;
    }

    /** An instance that is over never runs again, so what this finds stays true without a lock. */
    private static List<Long> select(Session session, PurgeRule rule, Instant now) {
        String executions = session.table("batch_job_execution");
        String over =
                executions + " latest where status || '' in ('COMPLETED', 'ABANDONED') and not exists (select 1 from "
                        + executions + " later where later.instance_id = latest.instance_id and later.id > latest.id)";
        Duration age = rule.olderThan();
        String job = rule.job();
        List<Candidate> candidates = session.query(
                row -> new Candidate(
                        row.id(),
                        row.number("instance_id"),
                        row.text("job_name").intern()),
                "select id, instance_id, job_name from " + over + " and ended_at < ?1"
                        + (job == null ? "" : " and job_name = ?2") + " and not exists (select 1 from "
                        + session.table("batch_firing") + " firing where firing.instance_id = latest.instance_id and "
                        + FiringStore.OPEN + ")",
                age == null ? Database.NEVER : cutOff(now, age),
                job);
        int keep = requireNonNullElse(rule.keep(), 0);
        var newestUnkept = new HashMap<String, Long>();
        Function<String, Long> findNewestUnkept = name -> session.one(
                        Row::id,
                        "select id from " + over + " and " + ExecutionFilter.NEWEST_OF_JOB + " limit 1 offset ?2",
                        name,
                        keep)
                .orElse(0L);
        return candidates.stream()
                .filter(found -> found.executionId() <= newestUnkept.computeIfAbsent(found.job(), findNewestUnkept))
                .map(Candidate::instanceId)
                .sorted()
                .toList();
    }

    /** An instance that is over and old enough, by its last execution. */
    private record Candidate(long executionId, long instanceId, String job) {}

    private static Instant cutOff(Instant now, Duration age) {
        return age.compareTo(Duration.between(Instant.EPOCH, now)) < 0 ? now.minus(age) : Instant.EPOCH;
    }

    private static PurgeReport count(Session session, String instances) {
        String executions = session.table("batch_job_execution") + " where instance_id in " + instances;
        String ofExecutions = " where execution_id in (select id from " + executions + ")";
        Object[] row = session.rows("select count(distinct instance_id), count(*), (select count(*) from "
                        + session.table("batch_step_execution") + ofExecutions
                        + "), (select count(*) from " + session.table("batch_reject") + " where instance_id in "
                        + instances
                        + "), (select count(*) from " + session.table("batch_log") + ofExecutions + ") from "
                        + executions)
                .get(0);
        return new PurgeReport(
                Columns.number(row[0]),
                Columns.number(row[1]),
                Columns.number(row[2]),
                Columns.number(row[3]),
                Columns.number(row[4]));
    }

    private static PurgeReport remove(Session session, String instances) {
        session.database().lockJob(session, "purge:");
        PurgeReport report = count(session, instances);
        String executions = session.table("batch_job_execution");
        // By id, so that a NOOP which is recorded meanwhile stays whole.
        List<Long> ids = session.rows("select id, 0 from " + executions + " where instance_id in " + instances).stream()
                .map(row -> Columns.number(row[0]))
                .toList();
        if (ids.isEmpty()) {
            return report;
        }
        String ofInstance =
                " from " + executions + " where instance_id = batch_job_instance.id and " + Standings.NOT_NOOP;
        session.execute("update " + session.table("batch_job_instance")
                + " set definition = '', (purged_status, purged_exit_code, purged_started_at, purged_ended_at)"
                + " = (select status, exit_code, coalesce(started_at, created_at), ended_at"
                + ofInstance
                + " order by id desc limit 1) where id in " + instances + " and purged_status is null");
        for (String table : List.of(
                "batch_job_parameter", "batch_step_execution", "batch_failure", "batch_log", "batch_resource")) {
            session.execute("delete from " + session.table(table) + " where execution_id in " + Columns.list(ids));
        }
        for (String table : List.of("batch_reject", "batch_job_context")) {
            session.execute("delete from " + session.table(table) + " where instance_id in " + instances);
        }
        session.execute("delete from " + executions + " where id in " + Columns.list(ids));
        return report;
    }
}
