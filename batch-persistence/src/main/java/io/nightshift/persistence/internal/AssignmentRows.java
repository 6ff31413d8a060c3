package io.nightshift.persistence.internal;

import static java.util.Objects.requireNonNullElse;

import io.nightshift.explore.Failure;
import jakarta.batch.runtime.BatchStatus;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.locks.LockSupport;

/** The statements on assignments that several stores share. Only PostgreSQL has assignments. */
record AssignmentRows(Session session) {
    static final String TABLE = "nightshift.batch_assignment";
    static final String STEPS = "nightshift.batch_step_execution";

    /** Work that this many workers in a row die on, without a commit between, is taken for the cause. */
    private static final int MOST_LOSSES = 3;

    private static final Duration LOCK_PAUSE = Duration.ofMillis(50);

    /** Those that meet a condition, which may go on with an order and a lock. */
    List<StoredAssignment> where(String condition, Object... arguments) {
        return session.query(AssignmentRows::read, "select * from " + TABLE + " where " + condition, arguments);
    }

    /**
     * A worker's fence: nobody can take the assignment away until the transaction ends. It leaves the execution's row
     * alone, or a frozen worker would keep the owner from renewing its lease.
     *
     * @return the instance's id
     */
    long own(Hold hold) {
        return session.one(
                        row -> row.number("instance_id"),
                        "select (select instance_id from nightshift.batch_job_execution execution where execution.id = execution_id) from "
                                + TABLE + " where " + hold.condition() + " for share")
                .orElseThrow(OwnershipLostException::new);
    }

    void end(long id, StoredAssignment.Outcome outcome) {
        String exitStatus = outcome.exitStatus();
        session.execute(
                "update " + TABLE
                        + " set state = 'ENDED', status = ?2, exit_code = ?3, restart_on = ?4, crashed = ?5 where id = ?1",
                id,
                outcome.status(),
                exitStatus == null ? null : session.text().of(exitStatus, ExecutionStore.LONGEST_EXIT_STATUS),
                outcome.restartOn(),
                outcome.crashed());
    }

    void fail(StoredAssignment assignment, String message) {
        StepKey key = assignment.terms().partition();
        session.executions()
                .addFailure(
                        assignment.terms().executionId(),
                        new Failure(
                                key == null ? null : key.name(), key == null ? null : key.partition(), message, null));
        end(assignment.id(), StoredAssignment.Outcome.of(BatchStatus.FAILED));
    }

    void offerAgain(long id, String why) {
        session.execute(
                "update " + TABLE
                        + " set state = 'OFFERED', status = null, worker_token = null, note = ?2 where id = ?1",
                id,
                session.text().whole(why));
    }

    /** Shuts out the worker that held the assignment, and offers it again if that is safe and may help. */
    void lose(long executionId, Hold hold, String why) {
        lockAssignmentsOf(executionId);
        for (StoredAssignment lost : where(hold.condition() + " for no key update")) {
            StepKey key = lost.terms().partition();
            String rows = "execution_id = ?1" + (key == null ? "" : " and step_name = ?2 and partition_number = ?3");
            Object[] ofWork =
                    key == null ? new Object[] {executionId} : new Object[] {executionId, key.name(), key.partition()};
            if (key == null) {
                session.steps().failOpen(executionId);
            } else {
                List<StoredStep> done =
                        session.steps().where(rows + " and not superseded for no key update", ofWork).stream()
                                .filter(StoredStep::isComplete)
                                .toList();
                if (!done.isEmpty()) {
                    end(
                            lost.id(),
                            new StoredAssignment.Outcome(
                                    BatchStatus.COMPLETED, done.get(0).exitStatus(), null, false));
                    return;
                }
                session.execute(
                        "update " + STEPS
                                + " set status = 'FAILED', exit_code = 'FAILED', ended_at = now() where ended_at is null and "
                                + rows,
                        ofWork);
            }
            long losses = session.one(
                            row -> row.number("losses"),
                            "update " + TABLE
                                    + " set losses = case when commits = so_far then losses + 1 else 1 end, commits = so_far"
                                    + " from (select coalesce(sum(commit_count), 0) as so_far from " + STEPS + " where "
                                    + rows + ") work where id = " + lost.id() + " returning losses",
                            ofWork)
                    .orElseThrow();
            if (!lost.terms().resumable()) {
                fail(lost, why + " The job does not allow its work to be restarted, so no other worker took it.");
            } else if (losses >= MOST_LOSSES) {
                fail(
                        lost,
                        why + " That makes " + losses
                                + " workers lost at the same point, so the work itself may be the cause. See their logs, then run the job again.");
            } else {
                offerAgain(lost.id(), why);
            }
        }
    }

    /**
     * Ends an execution's open assignments, and locks its open steps. A frozen worker may hold a lock on either, so
     * this takes the locks as they come free, and meanwhile disconnects workers that are gone.
     */
    void revoke(long executionId) {
        String open = "execution_id = " + executionId + " and state <> 'ENDED'";
        if (!(session.database() instanceof PostgresDatabase)
                || where(open + " limit 1").isEmpty()) {
            return;
        }
        lockAssignmentsOf(executionId);
        while (!(lockAll(TABLE, open) && lockAll(STEPS, "execution_id = " + executionId + " and ended_at is null"))) {
            WorkerStore.disconnectSilent(session);
            LockSupport.parkNanos(LOCK_PAUSE.toNanos());
        }
        session.execute("update " + TABLE + " set state = 'ENDED', status = 'FAILED' where " + open);
    }

    /** Two transactions that each had some of the rows would wait for each other. */
    private void lockAssignmentsOf(long executionId) {
        session.database().lockJob(session, "assignments:" + executionId);
    }

    private boolean lockAll(String table, String condition) {
        String rows = " from " + table + " where " + condition;
        return session.one(
                        row -> row.truth("locked"),
                        "select (select count(*)" + rows + ") = count(*) as locked from (select 1" + rows
                                + " for no key update skip locked) mine")
                .orElseThrow();
    }

    static StoredAssignment read(Row row) throws SQLException {
        String step = row.textOrNull("step_name");
        String declined = requireNonNullElse(row.textOrNull("declined_by"), "");
        return new StoredAssignment(
                row.id(),
                new StoredAssignment.Terms(
                        row.number("execution_id"),
                        step == null ? null : new StepKey(step, (int) row.number("partition_number")),
                        row.number("step_execution_id"),
                        row.text("pool"),
                        row.text("properties"),
                        row.truth("resumable")),
                row.text("state").equals("OFFERED"),
                (int) row.number("attempt"),
                declined.lines().toList(),
                row.textOrNull("note"),
                row.truth("stop"),
                row.textOrNull("abort_reason"),
                row.text("state").equals("ENDED")
                        ? new StoredAssignment.Outcome(
                                row.status("status"),
                                row.textOrNull("exit_code"),
                                row.textOrNull("restart_on"),
                                row.truth("crashed"))
                        : null);
    }
}
