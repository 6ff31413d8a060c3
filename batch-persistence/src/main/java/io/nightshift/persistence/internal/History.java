package io.nightshift.persistence.internal;

import static java.util.Objects.requireNonNullElse;

import io.nightshift.explore.ExecutionQuery;
import io.nightshift.explore.ExecutionSummary;
import io.nightshift.explore.Reject;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Answers the explorer, in a fixed number of queries per page. */
public final class History {
    private final Sessions sessions;

    History(Sessions sessions) {
        this.sessions = sessions;
    }

    public Optional<ExecutionSummary> execution(long id) {
        return summaries("id = ?1", id).stream().findFirst();
    }

    public List<ExecutionSummary> executions(ExecutionQuery query) {
        var arguments = new ArrayList<Object>(List.of(query.beforeId()));
        var condition = new StringBuilder("id < ?1");
        if (query.jobName() != null) {
            arguments.add(query.jobName());
            condition.append(" and job_name = ?").append(arguments.size());
        }
        if (query.status() != null) {
            arguments.add(query.status().name());
            condition.append(" and status = ?").append(arguments.size());
        }
        query.conditions().forEach(further -> condition.append(" and ").append(sql(further, arguments)));
        return summaries(condition + " order by id desc limit " + Math.max(0, query.limit()), arguments.toArray());
    }

    /** The condition as SQL, whose arguments are appended to the list. */
    private String sql(ExecutionQuery.Condition condition, List<Object> arguments) {
        Function<Object, String> bind = argument -> {
            arguments.add(argument);
            return "?" + arguments.size();
        };
        if (condition instanceof ExecutionQuery.OfInstance instance) {
            return "instance_id = " + bind.apply(instance.instanceId());
        }
        if (condition instanceof ExecutionQuery.Since since) {
            return "(ended_at >= " + bind.apply(since.time()) + " or " + Database.LIVE + ")";
        }
        if (condition instanceof ExecutionQuery.Until until) {
            return "created_at < " + bind.apply(until.time());
        }
        if (condition instanceof ExecutionQuery.Parameter parameter) {
            String name = parameter.name();
            return "exists (select 1 from " + sessions.database().table("batch_job_parameter")
                    + " where execution_id = batch_job_execution.id and lower(value) like lower("
                    + bind.apply("%" + sessions.text().whole(parameter.text().replaceAll("[%_!]", "!$0")) + "%")
                    + ") escape '!'" + (name == null ? "" : " and name = " + bind.apply(name)) + ")";
        }
        return condition instanceof ExecutionQuery.Running ? Database.LIVE : Standings.unfinished(sessions.database());
    }

    public long rejectCount(long executionId) {
        return sessions.read(session -> ((Number) session.rows("select count(*), 0" + rejectsUpTo(session), executionId)
                        .get(0)[0])
                .longValue());
    }

    private static String rejectsUpTo(Session session) {
        return " from " + session.table("batch_reject") + " where instance_id = (select instance_id from "
                + session.table("batch_job_execution") + " where id = ?1) and execution_id <= ?1";
    }

    public List<Reject> rejects(long executionId, long afterId, int limit) {
        return sessions.read(session -> session
                .rows(
                        "select id, execution_id, step_name, phase, position, cause, header, content"
                                + rejectsUpTo(session) + " and id > ?2 order by id limit ?3",
                        executionId,
                        afterId,
                        limit)
                .stream()
                .map(row -> new Reject(
                        ((Number) row[0]).longValue(),
                        ((Number) row[1]).longValue(),
                        (String) row[2],
                        Reject.Phase.valueOf((String) row[3]),
                        (String) row[4],
                        (String) row[5],
                        (String) row[6],
                        (String) row[7]))
                .toList());
    }

    private List<ExecutionSummary> summaries(String condition, Object... arguments) {
        return sessions.entities(entities -> {
            List<JobExecutionEntity> executions = entities.where(JobExecutionEntity.class, condition, arguments);
            if (executions.isEmpty()) {
                return List.of();
            }
            // A single id is bound, so that this common statement is prepared once.
            Object[] ids = executions.stream().map(execution -> execution.id).toArray();
            String ofThese = ids.length == 1
                    ? "execution_id = ?1 order by "
                    : "execution_id in ("
                            + Arrays.stream(ids).map(Object::toString).collect(Collectors.joining(",")) + ") order by ";
            Object[] bound = ids.length == 1 ? ids : new Object[0];
            var parameters = group(
                    entities.where(ParameterEntity.class, ofThese + "position", bound),
                    row -> row.executionId,
                    ParameterEntity::stored);
            var steps = group(
                    entities.where(StepExecutionEntity.class, ofThese + "id", bound),
                    row -> row.executionId,
                    StepExecutionEntity::stored);
            var failures = group(
                    entities.where(FailureEntity.class, ofThese + "id", bound),
                    row -> row.executionId,
                    FailureEntity::failure);
            return executions.stream()
                    .map(execution -> new ExecutionSummary(
                            execution.id,
                            execution.instanceId,
                            execution.jobName,
                            execution.status,
                            execution.exitCode,
                            requireNonNullElse(execution.startedAt, execution.createdAt),
                            execution.endedAt,
                            execution.owner,
                            StoredParameter.values(parameters.getOrDefault(execution.id, List.of())),
                            StepSummaries.of(steps.getOrDefault(execution.id, List.of())),
                            failures.getOrDefault(execution.id, List.of())))
                    .toList();
        });
    }

    private static <E, V> Map<Long, List<V>> group(List<E> rows, Function<E, Long> executionId, Function<E, V> value) {
        return rows.stream()
                .collect(Collectors.groupingBy(executionId, Collectors.mapping(value, Collectors.toList())));
    }
}
