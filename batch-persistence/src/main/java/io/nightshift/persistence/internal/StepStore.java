package io.nightshift.persistence.internal;

import io.nightshift.explore.Failure;
import jakarta.batch.runtime.BatchStatus;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Begins and ends attempts at steps. Every change is fenced by the execution's ownership. */
public final class StepStore {
    private final Sessions sessions;

    StepStore(Sessions sessions) {
        this.sessions = sessions;
    }

    /** What a new attempt starts from. */
    public record Start(
            StepKey key,
            int startCount,
            Carried earlier,
            StepState state,
            @Nullable String plan) {}

    /**
     * How an attempt ended.
     *
     * @param progress as the process knows it, with the contexts as they are at the end
     * @param jobContext the keys that changed since the last commit; a null value removes its key
     * @param partitioned whether its counts are the sum of its partitions'
     */
    public record Ending(
            BatchStatus status,
            String exitStatus,
            StepProgress progress,
            Map<String, byte @Nullable []> jobContext,
            boolean partitioned,
            @Nullable Failure failure) {}

    /** Records a new attempt, which supersedes the one before. */
    public StoredStep begin(long executionId, Start start) {
        return sessions.write(session -> {
            long instanceId = session.ownExecution(executionId).instanceId;
            supersede(
                    session,
                    instanceId,
                    start.key().name(),
                    "partition_number = " + start.key().partition());
            var step = new StepExecutionEntity();
            step.executionId = executionId;
            step.instanceId = instanceId;
            step.stepName = start.key().name();
            step.partition = start.key().partition();
            step.status = BatchStatus.STARTED;
            step.startedAt = Instant.now();
            step.startCount = start.startCount();
            step.plan = start.plan();
            step.setEarlier(start.earlier());
            step.setState(start.state());
            session.entities().persist(step);
            session.entities().flush();
            return step.stored();
        });
    }

    /** Stores a new partition plan, and with it forgets the partitions of any earlier one. */
    public StoredStep plan(long executionId, long stepExecutionId, String plan) {
        return sessions.write(session -> {
            StepExecutionEntity step = own(session, executionId, stepExecutionId);
            supersede(session, step.instanceId, step.stepName, "partition_number >= 0");
            step.plan = plan;
            step.setEarlier(Carried.NONE);
            return step.stored();
        });
    }

    /** Records, before the first commit there, that the step writes to an extra data source. */
    public void expectMarker(long executionId, long stepExecutionId, String dataSourceName) {
        sessions.update(session -> own(session, executionId, stepExecutionId).markerSource = dataSourceName);
    }

    /** Records the end of an attempt, and returns its row. May be repeated. */
    public StoredStep end(long executionId, long stepExecutionId, Ending ending) {
        return sessions.write(session -> {
            StepExecutionEntity step = own(session, executionId, stepExecutionId);
            if (step.endedAt != null) {
                return step.stored();
            }
            StepProgress known = ending.progress();
            // A commit whose answer was lost leaves the row ahead of the process. The row is right.
            if (step.commits == known.tally().commits()) {
                step.setState(known.state());
                step.notes = known.notesText();
                changeJobContext(session, step.instanceId, ending.jobContext());
            }
            step.setTally(step.tally()
                    .withSetbacks(known.tally().rollbacks(), known.tally().retries()));
            if (ending.partitioned()) {
                addUpPartitions(session, step);
            }
            step.end(ending.status(), session.text().of(ending.exitStatus(), ExecutionStore.LONGEST_EXIT_STATUS));
            if (ending.failure() != null) {
                session.addFailure(executionId, ending.failure());
            }
            return step.stored();
        });
    }

    /** Stores changes made to the job's context outside any step. */
    public void changeJobContext(long executionId, Map<String, byte @Nullable []> changes) {
        sessions.update(session -> changeJobContext(session, session.ownExecution(executionId).instanceId, changes));
    }

    public Optional<StoredStep> find(long id) {
        return sessions.read(session -> Optional.ofNullable(session.entities().find(StepExecutionEntity.class, id))
                .map(StepExecutionEntity::stored));
    }

    /** The execution's steps and partitions, in the order in which they began. */
    public List<StoredStep> ofExecution(long executionId) {
        return sessions.read(session ->
                session.where(StepExecutionEntity.class, "execution_id = ?1 order by id", executionId).stream()
                        .map(StepExecutionEntity::stored)
                        .toList());
    }

    static void supersede(Session session, long instanceId, String step, String partitions) {
        session.execute(
                "update " + session.table("batch_step_execution")
                        + " set superseded = true where instance_id = ?1 and step_name = ?2 and not superseded and "
                        + partitions,
                instanceId,
                step);
    }

    /** Marks the steps that never ended FAILED, which also shuts their fence. Waits for a commit that is under way. */
    static void failOpenSteps(Session session, long executionId) {
        List<StepExecutionEntity> open = session.where(
                StepExecutionEntity.class,
                "execution_id = ?1 and ended_at is null order by id"
                        + session.database().locking(true),
                executionId);
        for (StepExecutionEntity step : open) {
            if (step.plan != null) {
                addUpPartitions(session, step);
            }
            step.end(BatchStatus.FAILED, BatchStatus.FAILED.name());
        }
    }

    private static void addUpPartitions(Session session, StepExecutionEntity step) {
        step.setTally(session
                .where(
                        StepExecutionEntity.class,
                        "execution_id = ?1 and step_name = ?2 and partition_number >= 0",
                        step.executionId,
                        step.stepName)
                .stream()
                .map(StepExecutionEntity::tally)
                .reduce(Tally.ZERO, Tally::plus));
    }

    private static StepExecutionEntity own(Session session, long executionId, long stepExecutionId) {
        session.ownExecution(executionId);
        return session.where(
                        StepExecutionEntity.class,
                        "id = ?1" + session.database().locking(true),
                        stepExecutionId)
                .get(0);
    }

    private static void changeJobContext(Session session, long instanceId, Map<String, byte @Nullable []> changes) {
        changes.forEach((name, value) -> {
            if (value == null) {
                session.execute(CheckpointStore.removeJobContext(session.database()), instanceId, name);
            } else {
                session.execute(CheckpointStore.putJobContext(session.database()), instanceId, name, value);
            }
        });
    }
}
