package io.nightshift.persistence.internal;

import io.nightshift.explore.ExecutionQuery;
import jakarta.batch.runtime.BatchStatus;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;

/**
 * A query for executions as SQL that an index answers.
 *
 * <p>Asked for the newest few of anything, either database likes to walk down the ids until it has enough, which takes
 * it through the whole history when there are few. So the query is put in a way that only the right index can serve.
 */
final class ExecutionFilter {
    /** The executions or instances of the job that {@code ?1} names, newest first. */
    static final String NEWEST_OF_JOB = newestWith("job_name", "?1", Long.toString(Long.MAX_VALUE));

    /** The condition that the index by status answers. */
    private static final String NOT_COMPLETED = "status <> 'COMPLETED' and ended_at is not null";
    /** Where more than this match a period, a walk down the ids soon has its page. */
    private static final int MANY = 5_000;

    private final Session session;
    private final StringJoiner condition = new StringJoiner(" and ");
    private final List<Object> arguments = new ArrayList<>();
    private boolean few;

    private ExecutionFilter(Session session) {
        this.session = session;
    }

    /** The ids of the page, newest first. */
    static List<Long> ids(Session session, ExecutionQuery query) {
        return new ExecutionFilter(session).find(query);
    }

    /** A condition and order that give the newest rows with one value of the column, from an index on it and the id. */
    private static String newestWith(String column, String value, String beforeId) {
        return column + " >= " + value + " and (" + column + ", id) < (" + value + ", " + beforeId + ") order by "
                + column + " desc, id desc";
    }

    private List<Long> find(ExecutionQuery query) {
        query.conditions().forEach(further -> add(further, query));
        BatchStatus status = query.status();
        String job = query.jobName();
        boolean live =
                status == BatchStatus.STARTING || status == BatchStatus.STARTED || status == BatchStatus.STOPPING;
        if (live) {
            narrow(Database.LIVE);
        }
        boolean byStatus = !few && status != null && status != BatchStatus.COMPLETED;
        boolean byJob = !few && !byStatus && job != null;
        // Appending nothing keeps the column's own index out of it.
        if (status != null && !byStatus) {
            condition.add("status || '' = " + bind(status));
        }
        if (job != null && !byJob) {
            condition.add("job_name || '' = " + bind(job));
        }
        String before = bind(query.beforeId());
        if (status != null && byStatus) {
            condition.add(NOT_COMPLETED).add(newestWith("status", bind(status), before));
        } else if (job != null && byJob) {
            condition.add(newestWith("job_name", bind(job), before));
        } else {
            String id = few ? "id + 0" : "id";
            condition.add(id + " < " + before + " order by " + id + " desc");
        }
        return session.query(
                Row::id,
                "select id from " + executions() + " where " + condition + " limit " + Math.max(0, query.limit()),
                arguments.toArray());
    }

    private void add(ExecutionQuery.Condition further, ExecutionQuery query) {
        switch (further) {
            case ExecutionQuery.OfInstance instance -> narrow("instance_id = " + bind(instance.instanceId()));
            case ExecutionQuery.Since since -> {
                Optional<List<Long>> ids = idsIfFew(since.time(), until(query));
                if (ids.isPresent()) {
                    narrow(ids.get().isEmpty() ? "false" : "id in " + Columns.list(ids.get()));
                } else {
                    condition.add("(ended_at >= " + bind(since.time()) + " or " + Database.LIVE + ")");
                }
            }
            case ExecutionQuery.Until until -> condition.add("created_at < " + bind(until.time()));
            case ExecutionQuery.Parameter parameter -> {
                String name = parameter.name();
                condition.add("exists (select 1 from " + session.table("batch_job_parameter")
                        + " where execution_id = batch_job_execution.id and lower(value) like lower("
                        + bind("%" + session.text().whole(parameter.text().replaceAll("[%_!]", "!$0")) + "%")
                        + ") escape '!'" + (name == null ? "" : " and name = " + bind(name)) + ")");
            }
            default -> narrow(further instanceof ExecutionQuery.Running ? Database.LIVE : Standings.UNFINISHED);
        }
    }

    private static Instant until(ExecutionQuery query) {
        for (ExecutionQuery.Condition further : query.conditions()) {
            if (further instanceof ExecutionQuery.Until until) {
                return until.time();
            }
        }
        return Database.NEVER;
    }

    /** The executions that were live at some time in the period. */
    private Optional<List<Long>> idsIfFew(Instant from, Instant to) {
        List<Long> ids = session.query(
                Row::id,
                "select id from (select id from " + executions()
                        + " where ended_at >= ?1 and created_at < ?2 order by ended_at limit " + MANY
                        + ") ended union all select id from " + executions() + " where " + Database.LIVE,
                from,
                to);
        return ids.size() < MANY ? Optional.of(ids) : Optional.empty();
    }

    /** Adds a condition that few rows meet, and that has an index of its own. */
    private void narrow(String selective) {
        condition.add(selective);
        few = true;
    }

    private String bind(Object argument) {
        arguments.add(argument);
        return "?" + arguments.size();
    }

    private String executions() {
        return session.table("batch_job_execution");
    }
}
