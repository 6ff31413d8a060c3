package io.nightshift.persistence.internal;

import io.nightshift.explore.Failure;
import jakarta.batch.runtime.BatchStatus;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.LongPredicate;
import java.util.stream.Collectors;

/** Keeps this process's executions alive, and ends those whose owners are gone. */
public final class Leases {
    private final Sessions sessions;
    private final Owner owner;

    Leases(Sessions sessions, Owner owner) {
        this.sessions = sessions;
        this.owner = owner;
    }

    public Duration lease() {
        return owner.lease();
    }

    public void renew(Collection<Long> executionIds) {
        sessions.transaction(session -> {
            session.database().renew(session.entities(), list(executionIds));
            return true;
        });
    }

    /** The executions' rows, which show a stop request or a takeover. Never waits for a lock. */
    public List<StoredExecution> watch(Collection<Long> executionIds) {
        return sessions.read(
                session -> session.where(JobExecutionEntity.class, "id in (" + list(executionIds) + ")").stream()
                        .map(JobExecutionEntity::stored)
                        .toList());
    }

    /** Lets go of an execution. If its end could not be recorded, recovery will record one. */
    public void release(long executionId) {
        sessions.database().release(executionId);
    }

    /**
     * Marks every execution whose owner is gone FAILED, with its steps and partitions.
     *
     * @param runsHere tells the executions that this runtime knows to be alive
     * @return whether any execution was live
     */
    public boolean recover(LongPredicate runsHere) {
        List<JobExecutionEntity> live =
                sessions.read(session -> session.where(JobExecutionEntity.class, Database.LIVE));
        List<JobExecutionEntity> orphans = sessions.read(session -> live.stream()
                .filter(execution -> !runsHere.test(execution.id)
                        && whyGone(session, execution).isPresent())
                .toList());
        for (JobExecutionEntity orphan : orphans) {
            disconnect(orphan);
            sessions.update(session -> session.lockExecution(orphan.id, true)
                    .filter(JobExecutionEntity::isLive)
                    .ifPresent(execution -> whyGone(session, execution).ifPresent(reason -> {
                        StepStore.failOpenSteps(session, execution.id);
                        session.addFailure(
                                execution.id,
                                new Failure(
                                        null,
                                        null,
                                        "Its owner, " + execution.owner + ", " + reason
                                                + ". All that it committed is kept, and a restart goes on from there.",
                                        null));
                        execution.interrupt(Interruption.CRASH);
                        execution.end(BatchStatus.FAILED, BatchStatus.FAILED.name());
                    })));
        }
        return !live.isEmpty();
    }

    private void disconnect(JobExecutionEntity orphan) {
        if (!orphan.ownerToken.equals(owner.token())) {
            sessions.read(session -> {
                session.database().disconnect(session.entities(), orphan.ownerToken);
                return true;
            });
        }
    }

    private Optional<String> whyGone(Session session, JobExecutionEntity execution) {
        return session.database().whyGone(session.entities(), execution, owner);
    }

    private static String list(Collection<Long> ids) {
        return ids.stream().map(String::valueOf).collect(Collectors.joining(","));
    }
}
