package io.nightshift.persistence.internal;

import io.nightshift.explore.Failure;
import jakarta.batch.runtime.BatchStatus;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Begins and ends attempts at steps. Every change is fenced by the execution's ownership, or by a worker's hold. */
public final class StepStore {
    private final Sessions sessions;
    private final @Nullable Hold hold;

    StepStore(Sessions sessions, @Nullable Hold hold) {
        this.sessions = sessions;
        this.hold = hold;
    }

    /** The same store for a worker. */
    public StepStore under(Hold workers) {
        return new StepStore(sessions, workers);
    }

    /** Passes the fence, and returns the instance's id. */
    static long own(Session session, long executionId, @Nullable Hold hold) {
        return hold == null
                ? session.executions().own(executionId).instanceId()
                : new AssignmentRows(session).own(hold);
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
     * @param collected as {@link StepCommit} has it, for a batchlet
     */
    @SuppressWarnings("ArrayRecordComponent") // Never compared, and never changed once made.
    public record Ending(
            BatchStatus status,
            String exitStatus,
            StepProgress progress,
            Map<String, byte @Nullable []> jobContext,
            boolean partitioned,
            @Nullable Failure failure,
            byte @Nullable [] collected) {}

    /** Records a new attempt, which supersedes the one before. A first attempt is one statement. */
    public StoredStep begin(long executionId, Start start) {
        Optional<StoredStep> first = start.startCount() == 1 && hold == null
                ? sessions.statement(session -> session.steps().insert(executionId, start, true))
                : Optional.empty();
        return first.isPresent()
                ? first.get()
                : sessions.write(session -> {
                    long instanceId = own(session, executionId, hold);
                    StepKey key = start.key();
                    session.steps().supersede(instanceId, key.name(), "partition_number = " + key.partition());
                    return session.steps().insert(executionId, start, false).orElseThrow();
                });
    }

    /**
     * Reopens the attempt that another worker began in this execution. It keeps its counts and gets a new id, which is
     * what shuts that worker out.
     */
    public StoredStep carryOn(long executionId, StepKey key) {
        return sessions.write(session -> {
            own(session, executionId, hold);
            return session.steps().reopen(executionId, key);
        });
    }

    /** Stores a new partition plan, and with it forgets the partitions of any earlier one. */
    public StoredStep plan(long executionId, long stepExecutionId, String plan) {
        return sessions.write(session -> {
            long instanceId = own(session, executionId, hold);
            StoredStep step = session.steps().plan(stepExecutionId, plan);
            session.steps().supersede(instanceId, step.key().name(), "partition_number >= 0");
            return step;
        });
    }

    /** Records, before the first commit there, that the step writes to an extra data source. */
    public void expectMarker(long executionId, long stepExecutionId, String dataSourceName) {
        sessions.update(session -> {
            own(session, executionId, hold);
            session.execute(
                    "update " + session.table("batch_step_execution") + " set marker_source = ?2 where id = ?1",
                    stepExecutionId,
                    dataSourceName);
        });
    }

    /**
     * Records the end of an attempt, and returns its row. May be repeated. An end that changes only the step's own row
     * is one statement, fenced as a checkpoint is.
     */
    public StoredStep end(long executionId, long stepExecutionId, Ending ending) {
        Optional<StoredStep> ended = ending.jobContext().isEmpty()
                        && !ending.partitioned()
                        && ending.failure() == null
                        && ending.collected() == null
                ? sessions.statement(session ->
                        session.steps().end(stepExecutionId, ending.status(), ending.exitStatus(), ending.progress()))
                : Optional.empty();
        return ended.isPresent()
                ? ended.get()
                : sessions.write(session -> end(session, executionId, stepExecutionId, ending));
    }

    private StoredStep end(Session session, long executionId, long stepExecutionId, Ending ending) {
        long instanceId = own(session, executionId, hold);
        StepRows steps = session.steps();
        StoredStep step = steps.where("id = ?1" + session.database().locking(true), stepExecutionId)
                .get(0);
        if (step.endedAt() != null) {
            return step;
        }
        StepProgress last = ending.progress();
        StepProgress stored = step.progress();
        if (stored.tally().commits() == last.tally().commits()) {
            changeJobContext(session, instanceId, ending.jobContext());
        } else {
            // A commit whose answer was lost leaves the row ahead of the process. The row is right.
            last = new StepProgress(
                    stored.tally()
                            .withSetbacks(last.tally().rollbacks(), last.tally().retries()),
                    stored.state(),
                    stored.share(),
                    stored.notes());
        }
        if (ending.collected() != null) {
            session.execute(CheckpointStore.insertCollected(session.database()), ending.collected(), stepExecutionId);
        }
        if (ending.failure() != null) {
            session.executions().addFailure(executionId, ending.failure());
        }
        StoredStep ended = steps.end(stepExecutionId, ending.status(), ending.exitStatus(), last)
                .orElseThrow();
        return ending.partitioned() ? steps.addUpPartitions(stepExecutionId) : ended;
    }

    /** Stores changes made to the job's context outside any step. */
    public void changeJobContext(long executionId, Map<String, byte @Nullable []> changes) {
        sessions.update(session -> changeJobContext(session, own(session, executionId, hold), changes));
    }

    public Optional<StoredStep> find(long id) {
        return sessions.entities(
                entities -> entities.find(StepExecutionEntity.class, id).map(StepExecutionEntity::stored));
    }

    /** The execution's steps and partitions, in the order in which they began. */
    public List<StoredStep> ofExecution(long executionId) {
        return sessions.entities(entities ->
                entities.where(StepExecutionEntity.class, "execution_id = ?1 order by id", executionId).stream()
                        .map(StepExecutionEntity::stored)
                        .toList());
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
