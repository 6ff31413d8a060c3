package io.nightshift.persistence.internal;

import io.nightshift.explore.Failure;
import jakarta.batch.runtime.BatchStatus;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads job executions and moves them through their states. */
public final class ExecutionStore {
    static final int LONGEST_EXIT_STATUS = 100_000;

    private final Sessions sessions;

    ExecutionStore(Sessions sessions) {
        this.sessions = sessions;
    }

    /**
     * How an execution ended.
     *
     * @param restartOn the element at which a restart begins, if a {@code stop} transition named one
     * @param failures those not yet stored with a step
     */
    public record Ending(
            BatchStatus status,
            String exitStatus,
            @Nullable String restartOn,
            List<Failure> failures,
            @Nullable Interruption interruption) {}

    public Optional<StoredExecution> find(long id) {
        return sessions.read(session -> session.executions().first("id = ?1", id));
    }

    /** The instance's executions, oldest first. */
    public List<StoredExecution> ofInstance(long instanceId) {
        return list("instance_id = ?1 order by id", instanceId);
    }

    public List<StoredExecution> live(String jobName) {
        return list(Database.LIVE + " and job_name = ?1 order by id", jobName);
    }

    private List<StoredExecution> list(String condition, Object argument) {
        return sessions.entities(entities -> entities.where(JobExecutionEntity.class, condition, argument).stream()
                .map(JobExecutionEntity::stored)
                .toList());
    }

    public List<StoredParameter> parameters(long executionId) {
        return sessions.read(session -> session.executions().parameters(executionId));
    }

    /** Records that an execution that had to wait has begun. */
    public void markStarted(long id) {
        sessions.statement(session -> session.executions().moveTo(id, BatchStatus.STARTED, "status = 'STARTING'"));
    }

    /** Sets the flag that the owner watches. Returns false if the execution is not live. */
    public boolean requestStop(long id) {
        return sessions.statement(session -> session.executions().moveTo(id, BatchStatus.STOPPING, Database.LIVE));
    }

    /**
     * Abandons the execution and its instance.
     *
     * @return the live execution of that instance, if there is one; then nothing was changed
     */
    public Optional<StoredExecution> abandon(StoredExecution target) {
        return sessions.write(session -> {
            session.database().lockJob(session, target.jobName());
            ExecutionRows executions = session.executions();
            StoredExecution latest = executions.latest(target.instanceId()).orElseThrow();
            if (latest.isLive()) {
                return Optional.of(latest);
            }
            executions.moveTo(target.id(), BatchStatus.ABANDONED, "true");
            executions.moveTo(latest.id(), BatchStatus.ABANDONED, "status <> 'COMPLETED'");
            return Optional.empty();
        });
    }

    /** Records the end, unless the execution has been taken over, and returns its row. May be repeated. */
    public StoredExecution finish(long id, Ending ending, boolean restartPointChanges) {
        boolean clean =
                ending.status() == BatchStatus.COMPLETED && ending.failures().isEmpty();
        Function<Session, StoredExecution> end = session -> {
            ExecutionRows executions = session.executions();
            Optional<StoredExecution> ended =
                    executions.end(id, ending.status(), ending.exitStatus(), ending.interruption());
            if (ended.isEmpty()) {
                return executions.first("id = ?1", id).orElseThrow();
            }
            if (!clean) {
                session.steps().failOpen(id);
                ending.failures().forEach(failure -> executions.addFailure(id, failure));
            }
            if (restartPointChanges) {
                InstanceStore.setRestartPoint(session, ended.get().instanceId(), ending.restartOn());
            }
            return ended.get();
        };
        return clean && !restartPointChanges ? sessions.statement(end) : sessions.write(end);
    }
}
