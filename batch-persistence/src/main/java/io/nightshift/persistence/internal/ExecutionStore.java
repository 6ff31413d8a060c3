package io.nightshift.persistence.internal;

import io.nightshift.explore.Failure;
import jakarta.batch.runtime.BatchStatus;
import java.util.List;
import java.util.Optional;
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
        return sessions.read(session -> Optional.ofNullable(session.entities().find(JobExecutionEntity.class, id))
                .map(JobExecutionEntity::stored));
    }

    /** The instance's executions, oldest first. */
    public List<StoredExecution> ofInstance(long instanceId) {
        return list("instance_id = ?1 order by id", instanceId);
    }

    public List<StoredExecution> live(String jobName) {
        return list(Database.LIVE + " and job_name = ?1 order by id", jobName);
    }

    private List<StoredExecution> list(String condition, Object argument) {
        return sessions.read(session -> session.where(JobExecutionEntity.class, condition, argument).stream()
                .map(JobExecutionEntity::stored)
                .toList());
    }

    public List<StoredParameter> parameters(long executionId) {
        return sessions.read(session -> parameters(session, executionId));
    }

    static List<StoredParameter> parameters(Session session, long executionId) {
        return session.where(ParameterEntity.class, "execution_id = ?1 order by position", executionId).stream()
                .map(ParameterEntity::stored)
                .toList();
    }

    /** Records that an execution that had to wait has begun. */
    public void markStarted(long id) {
        sessions.update(session -> session.lockExecution(id, true)
                .filter(execution -> execution.status == BatchStatus.STARTING)
                .ifPresent(execution -> {
                    execution.moveTo(BatchStatus.STARTED);
                    execution.startedAt = execution.updatedAt;
                }));
    }

    /** Sets the flag that the owner watches. Returns false if the execution is not live. */
    public boolean requestStop(long id) {
        return sessions.write(session -> {
            Optional<JobExecutionEntity> live = session.lockExecution(id, true).filter(JobExecutionEntity::isLive);
            live.ifPresent(execution -> execution.moveTo(BatchStatus.STOPPING));
            return live.isPresent();
        });
    }

    /**
     * Abandons the execution and its instance.
     *
     * @return the live execution of that instance, if there is one; then nothing was changed
     */
    public Optional<StoredExecution> abandon(StoredExecution target) {
        return sessions.write(session -> {
            session.database().lockJob(session.entities(), target.jobName());
            JobExecutionEntity latest = session.first(
                            JobExecutionEntity.class, "instance_id = ?1 order by id desc", target.instanceId())
                    .orElseThrow();
            if (latest.isLive()) {
                return Optional.of(latest.stored());
            }
            session.entities().find(JobExecutionEntity.class, target.id()).moveTo(BatchStatus.ABANDONED);
            if (latest.status != BatchStatus.COMPLETED) {
                latest.moveTo(BatchStatus.ABANDONED);
            }
            return Optional.empty();
        });
    }

    /** Records the end, unless the execution has been taken over, and returns its row. May be repeated. */
    public StoredExecution finish(long id, Ending ending, boolean restartPointChanges) {
        return sessions.write(session -> {
            JobExecutionEntity execution = session.lockExecution(id, true).orElseThrow();
            if (!execution.isLive()) {
                return execution.stored();
            }
            if (ending.status() != BatchStatus.COMPLETED || !ending.failures().isEmpty()) {
                StepStore.failOpenSteps(session, id);
            }
            ending.failures().forEach(failure -> session.addFailure(id, failure));
            execution.interrupt(ending.interruption());
            execution.end(ending.status(), session.text().of(ending.exitStatus(), LONGEST_EXIT_STATUS));
            if (restartPointChanges) {
                session.entities().find(JobInstanceEntity.class, execution.instanceId).restartOn = ending.restartOn();
            }
            return execution.stored();
        });
    }
}
