package io.nightshift.persistence.internal;

import static java.util.Objects.requireNonNullElse;

import io.nightshift.explore.ExecutionQuery;
import io.nightshift.explore.ExecutionSummary;
import io.nightshift.explore.Failure;
import io.nightshift.explore.Reject;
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

    /** Reads no entities, so that a command about one execution need not wait for the JPA provider. */
    public Optional<ExecutionSummary> execution(long id) {
        return sessions.read(session -> session.executions()
                .first("id = ?1", id)
                .map(execution -> summary(
                        execution,
                        session.executions().parameters(id),
                        session.steps().where("execution_id = ?1 order by id", id),
                        failures(session, id))));
    }

    static List<Failure> failures(Session session, long executionId) {
        return session.query(
                row -> new Failure(
                        row.textOrNull("step_name"),
                        new StepKey("", (int) row.number("partition_number")).partitionOrNull(),
                        row.text("message"),
                        row.textOrNull("stack_trace")),
                "select * from " + session.table("batch_failure") + " where execution_id = ?1 order by id",
                executionId);
    }

    public List<ExecutionSummary> executions(ExecutionQuery query) {
        List<Long> ids = sessions.read(session -> ExecutionFilter.ids(session, query));
        return ids.isEmpty() ? List.of() : summaries(ids);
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

    private List<ExecutionSummary> summaries(List<Long> ids) {
        // A single id is bound, so that this common statement is prepared once.
        String these = ids.size() == 1 ? "id = ?1 order by " : "id in " + Columns.list(ids) + " order by ";
        Object[] bound = ids.size() == 1 ? ids.toArray() : new Object[0];
        String ofThese = "execution_" + these;
        return sessions.entities(entities -> {
            List<JobExecutionEntity> executions = entities.where(JobExecutionEntity.class, these + "id desc", bound);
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
                    .map(execution -> summary(
                            execution.stored(),
                            parameters.getOrDefault(execution.id, List.of()),
                            steps.getOrDefault(execution.id, List.of()),
                            failures.getOrDefault(execution.id, List.of())))
                    .toList();
        });
    }

    private static ExecutionSummary summary(
            StoredExecution execution,
            List<StoredParameter> parameters,
            List<StoredStep> steps,
            List<Failure> failures) {
        return new ExecutionSummary(
                execution.id(),
                execution.instanceId(),
                execution.jobName(),
                execution.status(),
                execution.exitStatus(),
                requireNonNullElse(execution.startedAt(), execution.createdAt()),
                execution.endedAt(),
                execution.owner(),
                StoredParameter.values(parameters),
                StepSummaries.of(steps),
                failures);
    }

    private static <E, V> Map<Long, List<V>> group(List<E> rows, Function<E, Long> executionId, Function<E, V> value) {
        return rows.stream()
                .collect(Collectors.groupingBy(executionId, Collectors.mapping(value, Collectors.toList())));
    }
}
