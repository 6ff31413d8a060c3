package io.nightshift.persistence.internal;

import static io.nightshift.persistence.internal.AssignmentRows.STEPS;
import static io.nightshift.persistence.internal.AssignmentRows.TABLE;
import static java.util.Objects.requireNonNull;

import io.nightshift.explore.Failure;
import io.nightshift.spi.Durations;
import java.sql.Connection;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** The workers: their leases, and what this process does as one. */
public final class WorkerStore {
    private static final String WORKERS = "nightshift.batch_worker";
    private static final String SILENT = "heartbeat_at + lease_millis * interval '1 millisecond' < clock_timestamp()";

    private final Sessions sessions;
    private final Owner owner;

    WorkerStore(Sessions sessions, Owner owner) {
        this.sessions = sessions;
        this.owner = owner;
    }

    /** What a worker takes, and how much at a time. */
    public record Capacity(String pool, int partitions, int jobs) {}

    /** A worker that takes work of some kind, and whether it has room for more. */
    public record Presence(String token, boolean hasRoom) {}

    /** The two things that a step's limits count. */
    public enum Setback {
        SKIP("skip_event_count"),
        RETRY("retry_count");

        private final String column;

        Setback(String column) {
            this.column = column;
        }
    }

    private record Lease(Owner worker, boolean silent) {}

    /** This process, as the repository knows it. */
    public Owner self() {
        return owner;
    }

    /** Joins the pool, or renews the lease. */
    public void beat(Capacity capacity) {
        sessions.statement(session -> beat(session, capacity));
    }

    private int beat(Session session, Capacity capacity) {
        return session.execute(
                "insert into " + WORKERS
                        + " (token, label, machine, pid, lease_millis, pool, partitions, jobs) values (?, ?, ?, ?, ?, ?, ?, ?)"
                        + " on conflict (token) do update set heartbeat_at = clock_timestamp(), partitions = excluded.partitions, jobs = excluded.jobs",
                owner.token(),
                owner.label(),
                owner.machine(),
                owner.pid(),
                owner.lease().toMillis(),
                capacity.pool(),
                capacity.partitions(),
                capacity.jobs());
    }

    /** Leaves the pool. What this process still holds is offered to others. */
    public void leave() {
        remove(owner, "left before its work had stopped");
    }

    /** The pool's workers that take whole jobs, or else those that take partitions. */
    public List<Presence> present(String pool, boolean jobs) {
        String room = jobs ? "jobs" : "partitions";
        return sessions.read(session -> session.query(
                row -> new Presence(row.text("token"), row.truth("has_room")),
                "select token, " + room + " > (select count(*) from " + TABLE
                        + " where state = 'TAKEN' and worker_token = token and (step_name is null) = ?2) as has_room from "
                        + WORKERS + " where pool = ?1 and " + room + " > 0",
                pool,
                jobs));
    }

    /** Shuts out the workers that are gone, and offers their work to others. */
    public void recover() {
        List<Lease> leases = sessions.read(session -> session.query(
                row -> new Lease(
                        new Owner(
                                row.text("label"),
                                row.text("token"),
                                row.text("machine"),
                                row.number("pid"),
                                Duration.ofMillis(row.number("lease_millis"))),
                        row.truth("silent")),
                "select *, " + SILENT + " as silent from " + WORKERS + " where token <> ?1",
                owner.token()));
        for (Lease lease : leases) {
            Owner worker = lease.worker();
            boolean dead = worker.machine().equals(owner.machine()) && PostgresDatabase.hasEnded(worker.pid());
            if (dead || lease.silent()) {
                sessions.read(session -> {
                    session.database().disconnect(session, worker.token());
                    return true;
                });
                remove(
                        worker,
                        dead
                                ? "ended without recording a result"
                                : "gave no sign of life for its lease of " + Durations.format(worker.lease()));
            }
        }
    }

    private void remove(Owner worker, String reason) {
        sessions.update(session -> {
            session.execute("delete from " + WORKERS + " where token = ?1", worker.token());
            var rows = new AssignmentRows(session);
            for (StoredAssignment held :
                    rows.where("state = 'TAKEN' and worker_token = ?1 order by execution_id, id", worker.token())) {
                rows.lose(
                        held.terms().executionId(), held.hold(), "Its worker, " + worker.label() + ", " + reason + ".");
                if (held.terms().partition() == null) {
                    // The next worker must not wait for the lease of a job that this one ran as a step.
                    session.execute(
                            "update nightshift.batch_job_execution set heartbeat_at = 'epoch' where owner_token = ?1 and "
                                    + Database.LIVE,
                            worker.token());
                }
            }
        });
    }

    /** Frees the locks of the workers whose leases have ended. */
    static void disconnectSilent(Session session) {
        session.rows("select pg_stat_clear_snapshot()");
        session.query(row -> row.text("token"), "select token from " + WORKERS + " where " + SILENT)
                .forEach(token -> session.database().disconnect(session, token));
    }

    /** Takes the assignment if it is on offer. Of any number of rivals, one succeeds. */
    public Optional<StoredAssignment> take(long id, Capacity capacity) {
        return sessions.write(session -> {
            beat(session, capacity);
            return session.one(
                    AssignmentRows::read,
                    "update " + TABLE
                            + " set state = 'TAKEN', attempt = attempt + 1, worker_token = ?2, worker = ?3, skip_event_count = 0, retry_count = 0"
                            + " where id = ?1 and state = 'OFFERED' returning *",
                    id,
                    owner.token(),
                    owner.label());
        });
    }

    /** Records that this process cannot run the assignment. */
    public void decline(long id, String reason) {
        sessions.statement(session -> session.execute(
                "update " + TABLE
                        + " set declined_by = concat_ws(chr(10), declined_by, ?2), note = ?3 where id = ?1 and state = 'OFFERED'",
                id,
                owner.token(),
                session.text().whole("The worker " + owner.label() + " cannot run it: " + reason)));
    }

    /** What the repository has this process down for. */
    public List<StoredAssignment> held() {
        return sessions.read(
                session -> new AssignmentRows(session).where("state = 'TAKEN' and worker_token = ?1", owner.token()));
    }

    /** Records the end, with the failures that no step has stored. Returns false if the hold has ended. */
    public boolean end(Hold hold, StoredAssignment.Outcome outcome, List<Failure> failures) {
        return sessions.write(session -> {
            var rows = new AssignmentRows(session);
            for (StoredAssignment held : rows.where(hold.condition() + " for no key update")) {
                failures.forEach(
                        failure -> session.executions().addFailure(held.terms().executionId(), failure));
                rows.end(held.id(), outcome);
                return true;
            }
            return false;
        });
    }

    /** Offers work that has stopped cleanly to the other workers. Returns false if the hold has ended. */
    public boolean handBack(Hold hold) {
        return sessions.write(session -> {
            var rows = new AssignmentRows(session);
            boolean held = !rows.where(hold.condition() + " for no key update").isEmpty();
            if (held) {
                rows.offerAgain(hold.assignmentId(), "Its worker, " + owner.label() + ", handed it back.");
            }
            return held;
        });
    }

    /** Offers work to the other workers whose end this process could not record. */
    public void abandon(StoredAssignment held) {
        sessions.update(session -> new AssignmentRows(session)
                .lose(
                        held.terms().executionId(),
                        held.hold(),
                        "Its worker, " + owner.label() + ", could not record a result."));
    }

    /** Throws {@link OwnershipLostException} if the hold has ended. */
    public void check(Hold hold) {
        sessions.read(session -> new AssignmentRows(session).own(hold));
    }

    /** As {@link #check}, and keeps the hold from ending until the connection's transaction is over. */
    public void fence(Connection connection, Hold hold) {
        new AssignmentRows(new Session(connection, sessions.database(), sessions.text())).own(hold);
    }

    /**
     * Counts one more setback for a partition, unless its step has reached the limit. The step has used what earlier
     * executions did, what its partitions have committed, and what those that are running have reserved beyond that.
     *
     * @param own what the partition has used in this execution, committed or not
     */
    public boolean reserve(StoredAssignment held, Setback kind, long own, long limit) {
        long stepId = held.terms().stepExecutionId();
        StepKey key = requireNonNull(held.terms().partition());
        return sessions.write(session -> {
            // A reservation ends with the server's connections anyway.
            session.execute("set local synchronous_commit = off");
            session.database().lockJob(session, "limits:" + stepId);
            long others = session.one(
                            row -> row.number("used"),
                            ("select (select earlier_COUNT from " + STEPS
                                            + " where id = ?1) + coalesce(sum(greatest(part.COUNT, held.COUNT)), 0) as used from "
                                            + STEPS + " part left join " + TABLE
                                            + " held on held.execution_id = ?2 and held.step_execution_id = ?1 and held.partition_number = part.partition_number and held.state = 'TAKEN'"
                                            + " where part.execution_id = ?2 and part.step_name = ?3 and part.partition_number not in (-1, ?4) and not part.superseded")
                                    .replace("COUNT", kind.column),
                            stepId,
                            held.terms().executionId(),
                            key.name(),
                            key.partition())
                    .orElseThrow();
            if (others + own >= limit) {
                return false;
            }
            if (setReserved(session, held.hold(), kind, own + 1) == 0) {
                throw new OwnershipLostException();
            }
            return true;
        });
    }

    /** Lowers a partition's reservation after a rollback. */
    public void release(Hold hold, Setback kind, long own) {
        sessions.statement(session -> setReserved(session, hold, kind, own));
    }

    private static int setReserved(Session session, Hold hold, Setback kind, long count) {
        return session.execute("update " + TABLE + " set " + kind.column + " = ?1 where " + hold.condition(), count);
    }
}
