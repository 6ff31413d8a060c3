package io.nightshift.persistence.internal;

import jakarta.batch.runtime.BatchStatus;
import java.sql.SQLException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;

/** The statements on attempts at steps that several stores share. */
record StepRows(Session session) {
    private static final String COUNTS =
            "read_count, write_count, filter_count, read_skip_count, process_skip_count, write_skip_count, skip_event_count, commit_count, rollback_count, retry_count";
    private static final String EARLIER =
            "earlier_read_count, earlier_write_count, earlier_skip_count, earlier_skip_event_count, earlier_retry_count";
    private static final String STATE =
            "reader_checkpoint, processor_checkpoint, writer_checkpoint, user_data, context";

    /** Those that meet a condition, which may go on with an order and a lock. */
    List<StoredStep> where(String condition, Object... arguments) {
        return session.query(StepRows::read, "select * from " + table() + " where " + condition, arguments);
    }

    /**
     * Records an attempt, unless the execution has ended or an earlier attempt has yet to be superseded.
     *
     * @param fence false if the transaction has already passed one
     */
    Optional<StoredStep> insert(long executionId, StepStore.Start start, boolean fence) {
        Instant now = Instant.now().truncatedTo(ChronoUnit.MICROS);
        Carried earlier = start.earlier();
        StepState state = start.state();
        return session.one(
                row -> new StoredStep(
                        row.id(),
                        start.key(),
                        BatchStatus.STARTED,
                        null,
                        now,
                        null,
                        start.startCount(),
                        earlier,
                        StepProgress.from(state),
                        start.plan(),
                        null),
                "insert into " + table()
                        + " (execution_id, instance_id, status, superseded, step_name, partition_number, started_at, start_count, partition_plan, "
                        + COUNTS + ", " + EARLIER + ", " + STATE
                        + ") select id, instance_id, 'STARTED', false, ?, ?, ?, ?, ?, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, ?, ?, ?, ?, ?, ?, ?, ?, ?, ? from "
                        + session.table("batch_job_execution") + " where id = ? and " + Database.LIVE
                        + (fence ? session.database().locking(false) : "") + " on conflict do nothing returning id",
                start.key().name(),
                start.key().partition(),
                now,
                start.startCount(),
                start.plan(),
                earlier.read(),
                earlier.written(),
                earlier.skipped(),
                earlier.skipEvents(),
                earlier.retries(),
                state.reader(),
                state.processor(),
                state.writer(),
                state.userData(),
                state.context(),
                executionId);
    }

    StoredStep reopen(long executionId, StepKey key) {
        return session.one(
                        StepRows::read,
                        "update " + table()
                                + " set id = default, status = 'STARTED', exit_code = null, ended_at = null, start_count = start_count + 1"
                                + " where execution_id = ?1 and step_name = ?2 and partition_number = ?3 and not superseded returning *",
                        executionId,
                        key.name(),
                        key.partition())
                .orElseThrow();
    }

    /** Stores a plan, under which nothing has been done yet. */
    StoredStep plan(long id, String plan) {
        return session.one(
                        StepRows::read,
                        "update " + table() + " set partition_plan = ?2, (" + EARLIER
                                + ") = (0, 0, 0, 0, 0) where id = ?1 returning *",
                        id,
                        plan)
                .orElseThrow();
    }

    /** Ends the attempt, unless it has ended or has more commits than {@code last} knows of. */
    Optional<StoredStep> end(long id, BatchStatus status, String exitStatus, StepProgress last) {
        StepState state = last.state();
        return session.one(
                StepRows::read,
                "update " + table() + " set (status, exit_code, ended_at, read_count, write_count, filter_count,"
                        + " read_skip_count, process_skip_count, write_skip_count, rollback_count, retry_count, notes, "
                        + STATE
                        + ") = (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) where id = ? and ended_at is null and commit_count = ? returning *",
                status,
                session.text().of(exitStatus, ExecutionStore.LONGEST_EXIT_STATUS),
                Instant.now(),
                last.tally().read(),
                last.tally().written(),
                last.tally().filtered(),
                last.tally().readSkips(),
                last.tally().processSkips(),
                last.tally().writeSkips(),
                last.tally().rollbacks(),
                last.tally().retries(),
                session.text().whole(last.notesText()),
                state.reader(),
                state.processor(),
                state.writer(),
                state.userData(),
                state.context(),
                id,
                last.tally().commits());
    }

    /** Sets a step's counts to the sum of its partitions'. */
    StoredStep addUpPartitions(long id) {
        return session.one(
                        StepRows::read,
                        "update " + table() + " set (" + COUNTS + ") = (select "
                                + COUNTS.replaceAll("\\w+", "coalesce(sum($0), 0)") + " from " + table()
                                + " part where part.execution_id = batch_step_execution.execution_id"
                                + " and part.step_name = batch_step_execution.step_name and part.partition_number >= 0)"
                                + " where id = ?1 returning *",
                        id)
                .orElseThrow();
    }

    /** Marks the steps that never ended FAILED, which also shuts their fence. Waits for a commit that is under way. */
    void failOpen(long executionId) {
        new AssignmentRows(session).revoke(executionId);
        List<StoredStep> failed = session.query(
                StepRows::read,
                "update " + table()
                        + " set status = 'FAILED', exit_code = 'FAILED', ended_at = ?2 where execution_id = ?1 and ended_at is null returning *",
                executionId,
                Instant.now());
        failed.stream().filter(step -> step.plan() != null).forEach(step -> addUpPartitions(step.id()));
    }

    /** @param partitions a condition on {@code partition_number} */
    void supersede(long instanceId, String step, String partitions) {
        session.execute(
                "update " + table()
                        + " set superseded = true where instance_id = ?1 and step_name = ?2 and not superseded and "
                        + partitions,
                instanceId,
                step);
    }

    private String table() {
        return session.table("batch_step_execution");
    }

    private static StoredStep read(Row row) throws SQLException {
        return new StoredStep(
                row.id(),
                new StepKey(row.text("step_name"), (int) row.number("partition_number")),
                row.status("status"),
                row.textOrNull("exit_code"),
                row.instant("started_at"),
                row.instantOrNull("ended_at"),
                (int) row.number("start_count"),
                new Carried(
                        row.number("earlier_read_count"),
                        row.number("earlier_write_count"),
                        row.number("earlier_skip_count"),
                        row.number("earlier_skip_event_count"),
                        row.number("earlier_retry_count")),
                new StepProgress(
                        new Tally(
                                row.number("read_count"),
                                row.number("write_count"),
                                row.number("filter_count"),
                                row.number("read_skip_count"),
                                row.number("process_skip_count"),
                                row.number("write_skip_count"),
                                row.number("skip_event_count"),
                                row.number("commit_count"),
                                row.number("rollback_count"),
                                row.number("retry_count")),
                        new StepState(
                                row.bytesOrNull("reader_checkpoint"),
                                row.bytesOrNull("processor_checkpoint"),
                                row.bytesOrNull("writer_checkpoint"),
                                row.bytesOrNull("user_data"),
                                row.bytesOrNull("context")),
                        row.fractionOrNull("progress"),
                        StepProgress.parseNotes(row.textOrNull("notes"))),
                row.textOrNull("partition_plan"),
                row.textOrNull("marker_source"));
    }
}
