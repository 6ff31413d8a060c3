package io.nightshift.persistence.internal;

import static java.util.Objects.requireNonNullElse;

import io.nightshift.explore.Failure;
import jakarta.batch.runtime.BatchStatus;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** The statements on executions, their parameters and their failures that several stores share. */
record ExecutionRows(Session session) {
    private static final String COLUMNS =
            "id, instance_id, job_name, status, exit_code, created_at, started_at, ended_at, updated_at, owner";
    private static final int LONGEST_MESSAGE = 8_000;
    private static final int LONGEST_TRACE = 64_000;
    /** Keeps a statement under both databases' limits on arguments. */
    private static final int PARAMETERS_PER_STATEMENT = 500;

    /** Those that meet a condition, which may go on with an order, a limit and a lock. */
    List<StoredExecution> where(String condition, Object... arguments) {
        return session.query(
                ExecutionRows::read, "select " + COLUMNS + " from " + table() + " where " + condition, arguments);
    }

    Optional<StoredExecution> first(String condition, Object... arguments) {
        List<StoredExecution> found = where(condition + " limit 1", arguments);
        return found.isEmpty() ? Optional.empty() : Optional.of(found.get(0));
    }

    Optional<StoredExecution> latest(long instanceId) {
        return first("instance_id = ?1 order by id desc", instanceId);
    }

    /** The fence: the execution's row, which no takeover can change until the transaction ends. */
    StoredExecution own(long id) {
        return where("id = ?1 and " + Database.LIVE + session.database().locking(false), id).stream()
                .findFirst()
                .orElseThrow(OwnershipLostException::new);
    }

    /** Records an execution. One with an exit status has already ended. */
    StoredExecution insert(
            StoredInstance instance,
            Owner owner,
            BatchStatus status,
            @Nullable String exitStatus,
            List<StoredParameter> parameters) {
        Instant now = Instant.now();
        StoredExecution execution = session.one(
                        ExecutionRows::read,
                        "insert into " + table()
                                + " (instance_id, job_name, status, exit_code, created_at, updated_at, started_at, ended_at, owner, owner_token, owner_machine, owner_pid, lease_millis)"
                                + " values (?1, ?2, ?3, ?4, ?5, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12) returning "
                                + COLUMNS,
                        instance.id(),
                        instance.jobName(),
                        status,
                        exitStatus,
                        now,
                        status == BatchStatus.STARTING ? null : now,
                        exitStatus == null ? null : now,
                        owner.label(),
                        owner.token(),
                        owner.machine(),
                        owner.pid(),
                        owner.lease().toMillis())
                .orElseThrow();
        for (int from = 0; from < parameters.size(); from += PARAMETERS_PER_STATEMENT) {
            var rows = new StringJoiner(", ");
            var arguments = new ArrayList<Object>();
            for (int i = from; i < Math.min(parameters.size(), from + PARAMETERS_PER_STATEMENT); i++) {
                StoredParameter parameter = parameters.get(i);
                rows.add("(?, ?, ?, ?, ?, ?, ?)");
                arguments.addAll(List.of(
                        execution.id(),
                        i,
                        parameter.name(),
                        parameter.value(),
                        parameter.type(),
                        parameter.identifying(),
                        parameter.defaulted()));
            }
            // The limit on arguments holds for all statements of one round trip together.
            session.catchUp();
            session.soon(
                    "insert into " + session.table("batch_job_parameter")
                            + " (execution_id, position, name, value, type, identifying, defaulted) values " + rows,
                    arguments.toArray());
        }
        return execution;
    }

    /** Changes the status, if the row meets the condition, and tells whether it did. */
    boolean moveTo(long id, BatchStatus status, String condition) {
        return session.execute(
                        "update " + table() + " set status = ?2, updated_at = ?3"
                                + (status == BatchStatus.STARTED ? ", started_at = ?3" : "") + " where id = ?1 and "
                                + condition,
                        id,
                        status,
                        Instant.now())
                == 1;
    }

    /**
     * Ends the execution and returns its row, unless it has ended before. One that an operator has asked to stop is not
     * to be resumed, so it records no interruption.
     */
    Optional<StoredExecution> end(long id, BatchStatus status, String exitStatus, @Nullable Interruption interruption) {
        return session.one(
                ExecutionRows::read,
                "update " + table()
                        + " set interruption = case when status <> 'STOPPING' then ?4 end, status = ?2, exit_code = ?3, updated_at = ?5, ended_at = ?5"
                        + " where id = ?1 and " + Database.LIVE + " returning " + COLUMNS,
                id,
                status,
                session.text().of(exitStatus, ExecutionStore.LONGEST_EXIT_STATUS),
                interruption,
                Instant.now());
    }

    List<StoredParameter> parameters(long id) {
        return session.query(
                row -> new StoredParameter(
                        row.text("name"),
                        row.text("value"),
                        row.text("type"),
                        row.truth("identifying"),
                        row.truth("defaulted")),
                "select * from " + session.table("batch_job_parameter") + " where execution_id = ?1 order by position",
                id);
    }

    void addFailure(long id, Failure failure) {
        String trace = failure.stackTrace();
        session.execute(
                "insert into " + session.table("batch_failure")
                        + " (execution_id, step_name, partition_number, message, stack_trace) values (?, ?, ?, ?, ?)",
                id,
                failure.step(),
                requireNonNullElse(failure.partition(), StepKey.WHOLE),
                session.text().of(failure.message(), LONGEST_MESSAGE),
                trace == null ? null : session.text().of(trace, LONGEST_TRACE));
    }

    private String table() {
        return session.table("batch_job_execution");
    }

    private static StoredExecution read(Row row) throws SQLException {
        return new StoredExecution(
                row.id(),
                row.number("instance_id"),
                row.text("job_name"),
                row.status("status"),
                row.textOrNull("exit_code"),
                row.instant("created_at"),
                row.instantOrNull("started_at"),
                row.instantOrNull("ended_at"),
                row.instant("updated_at"),
                row.text("owner"));
    }
}
