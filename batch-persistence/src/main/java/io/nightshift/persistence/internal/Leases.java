package io.nightshift.persistence.internal;

import io.nightshift.explore.Failure;
import jakarta.batch.runtime.BatchStatus;
import java.time.Duration;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.LongPredicate;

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
        sessions.statement(session -> {
            session.database().renew(session, Columns.list(executionIds));
            return true;
        });
    }

    /** The executions' rows, which show a stop request or a takeover. Never waits for a lock. */
    public List<StoredExecution> watch(Collection<Long> executionIds) {
        return sessions.read(session -> session.executions().where("id in " + Columns.list(executionIds)));
    }

    /** Lets go of an execution. If its end could not be recorded, recovery will record one. */
    public void release(long executionId) {
        sessions.database().release(executionId);
    }

    /**
     * Marks every execution whose owner is gone FAILED, with its steps and partitions.
     *
     * @param runsHere tells the executions that this runtime knows to be alive
     * @return the jobs that had a live execution
     */
    public Set<String> recover(LongPredicate runsHere) {
        List<Claim> live = sessions.read(session -> claims(session, Database.LIVE));
        var jobs = new HashSet<String>();
        for (Claim claim : live) {
            jobs.add(claim.jobName());
            if (!runsHere.test(claim.executionId()) && sessions.read(session -> disconnectIfGone(session, claim))) {
                sessions.update(session -> takeOver(session, claim.executionId()));
            }
        }
        return jobs;
    }

    /** A live execution and its owner. */
    record Claim(long executionId, String jobName, Owner owner) {}

    private static List<Claim> claims(Session session, String condition, Object... arguments) {
        return session.query(
                row -> new Claim(
                        row.id(),
                        row.text("job_name"),
                        new Owner(
                                row.text("owner"),
                                row.text("owner_token"),
                                row.text("owner_machine"),
                                row.number("owner_pid"),
                                Duration.ofMillis(row.number("lease_millis")))),
                "select id, job_name, owner, owner_token, owner_machine, owner_pid, lease_millis from "
                        + session.table("batch_job_execution") + " where " + condition,
                arguments);
    }

    private boolean disconnectIfGone(Session session, Claim claim) {
        boolean gone = session.database().whyGone(session, claim, owner).isPresent();
        if (gone && !claim.owner().token().equals(owner.token())) {
            session.database().disconnect(session, claim.owner().token());
        }
        return gone;
    }

    private void takeOver(Session session, long id) {
        Database database = session.database();
        for (Claim claim : claims(session, "id = ?1 and " + Database.LIVE + database.locking(true), id)) {
            database.whyGone(session, claim, owner).ifPresent(reason -> {
                session.steps().failOpen(id);
                session.executions()
                        .addFailure(
                                id,
                                new Failure(
                                        null,
                                        null,
                                        "Its owner, " + claim.owner().label() + ", " + reason
                                                + ". All that it committed is kept, and a restart goes on from there.",
                                        null));
                session.executions().end(id, BatchStatus.FAILED, BatchStatus.FAILED.name(), Interruption.CRASH);
            });
        }
    }
}
