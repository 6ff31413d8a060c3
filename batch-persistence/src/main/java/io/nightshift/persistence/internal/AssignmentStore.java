package io.nightshift.persistence.internal;

import static io.nightshift.persistence.internal.AssignmentRows.TABLE;

import io.nightshift.explore.Failure;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The manager's side of work that is put out to workers. These rows are the truth; a message only points to one. */
public final class AssignmentStore {
    public static final int COLLECTED_PER_READ = 1000;

    private final Sessions sessions;

    AssignmentStore(Sessions sessions) {
        this.sessions = sessions;
    }

    /** What a collector gave for one chunk, serialised. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared, and never changed once made.
    public record Collected(long id, int partition, byte[] data) {}

    /** Tells this repository from all others, also from one that was restored from its dump. */
    public String repositoryId() {
        return sessions.read(session -> session.one(
                        row -> row.text("id"),
                        "select left(md5(uid || oid), 12) as id from nightshift.batch_repository, pg_database where datname = current_database()")
                .orElseThrow());
    }

    /**
     * Records the work, or finds it if an earlier call has, and returns its id.
     *
     * @param under the caller's own hold, if it is a worker that runs the whole job
     */
    public long offer(StoredAssignment.Terms terms, @Nullable Hold under) {
        StepKey key = terms.partition();
        return sessions.write(session -> {
            StepStore.own(session, terms.executionId(), under);
            return session.one(
                            Row::id,
                            "insert into " + TABLE
                                    + " (execution_id, step_execution_id, step_name, partition_number, pool, properties, resumable) values (?, ?, ?, ?, ?, ?, ?)"
                                    + " on conflict (execution_id, step_execution_id, partition_number) do update set pool = excluded.pool returning id",
                            terms.executionId(),
                            terms.stepExecutionId(),
                            key == null ? null : key.name(),
                            key == null ? StepKey.WHOLE : key.partition(),
                            terms.pool(),
                            terms.properties(),
                            terms.resumable())
                    .orElseThrow();
        });
    }

    public List<StoredAssignment> find(Collection<Long> ids) {
        return sessions.read(session -> new AssignmentRows(session).where("id = any(?1) order by id", array(ids)));
    }

    /**
     * Ends those that no worker has, and asks the workers to stop the others. Passes over a row that is locked just now,
     * so call it until all have ended.
     */
    public void stop(Collection<Long> ids, @Nullable String abortReason) {
        sessions.statement(session -> session.execute(
                "update " + TABLE
                        + " set stop = true, abort_reason = ?2, status = 'STOPPED', state = case state when 'OFFERED' then 'ENDED' else state end"
                        + " where id in (select id from " + TABLE
                        + " where id = any(?1) and (state = 'OFFERED' or state = 'TAKEN' and not (stop and abort_reason is not distinct from ?2)) for no key update skip locked)",
                array(ids),
                abortReason == null ? null : session.text().whole(abortReason)));
    }

    /** Fails the work, unless a worker has taken it meanwhile. */
    public void giveUp(long id, String message) {
        sessions.update(session -> {
            var rows = new AssignmentRows(session);
            rows.where("id = ?1 and state = 'OFFERED' for no key update skip locked", id)
                    .forEach(offered -> rows.fail(offered, message));
        });
    }

    /** Some of what the step's collectors have committed, each partition's in order. */
    public List<Collected> collected(long executionId, String step) {
        return sessions.read(session -> session.query(
                row -> new Collected(row.id(), (int) row.number("partition_number"), row.bytes("data")),
                "select * from nightshift.batch_collected where execution_id = ?1 and step_name = ?2 order by id limit "
                        + COLLECTED_PER_READ,
                executionId,
                step));
    }

    public void discardCollected(Collection<Long> ids) {
        sessions.statement(
                session -> session.execute("delete from nightshift.batch_collected where id = any(?1)", array(ids)));
    }

    /** The execution's rows for these partitions of a step; for a null step, all its rows. */
    public List<StoredStep> steps(long executionId, @Nullable String step, Collection<Integer> partitions) {
        return sessions.read(session -> step == null
                ? session.steps().where("execution_id = ?1 order by id", executionId)
                : session.steps()
                        .where(
                                "execution_id = ?1 and step_name = ?2 and partition_number = any(?3) order by id",
                                executionId,
                                step,
                                array(partitions)));
    }

    /** The latest attempt at a partition, by whichever execution of the instance. */
    public Optional<StoredStep> state(long instanceId, StepKey partition) {
        return sessions.read(session -> session
                .steps()
                .where(
                        "instance_id = ?1 and step_name = ?2 and partition_number = ?3 and not superseded",
                        instanceId,
                        partition.name(),
                        partition.partition())
                .stream()
                .findFirst());
    }

    public List<Failure> failures(long executionId) {
        return sessions.read(session -> History.failures(session, executionId));
    }

    private static long[] array(Collection<? extends Number> numbers) {
        return numbers.stream().mapToLong(Number::longValue).toArray();
    }
}
