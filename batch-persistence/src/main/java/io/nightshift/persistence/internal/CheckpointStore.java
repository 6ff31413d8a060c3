package io.nightshift.persistence.internal;

import io.nightshift.spi.StatementWriter;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Writes a chunk's checkpoint and counts on the connection, and so in the transaction, that holds the chunk's data. */
public final class CheckpointStore {
    private static final int LONGEST_CAUSE = 8_000;
    private static final String FENCE = " and ended_at is null";

    private final Database database;
    private final StorableText text;
    private final String update;
    private final String fencedUpdate;

    CheckpointStore(Database database, StorableText text) {
        this.database = database;
        this.text = text;
        this.update = "update " + database.table("batch_step_execution")
                + " set read_count = ?, write_count = ?, filter_count = ?, read_skip_count = ?, process_skip_count = ?,"
                + " write_skip_count = ?, skip_event_count = ?, commit_count = ?, rollback_count = ?, retry_count = ?,"
                + " progress = ?, notes = ?, reader_checkpoint = ?, processor_checkpoint = ?, writer_checkpoint = ?,"
                + " user_data = ?, context = ? where id = ?";
        this.fencedUpdate = update + FENCE;
    }

    /**
     * One UPDATE, unless the chunk has rejects or changed the job's context.
     *
     * @throws OwnershipLostException if a takeover has ended the step
     */
    public void save(Connection connection, StepCommit commit) throws SQLException {
        if (!write(connection, fencedUpdate, commit)) {
            throw new OwnershipLostException();
        }
    }

    /** Whether {@link #saveWith} can save this commit. */
    public static boolean isOneUpdate(StepCommit commit) {
        return commit.rejects().isEmpty()
                && commit.jobContext().isEmpty()
                && commit.inputs().isEmpty()
                && commit.collected() == null;
    }

    /**
     * On PostgreSQL, runs a write and saves the commit in one round trip. If a takeover has ended the step, the division
     * fails, and with it the rest.
     *
     * @param andCommit whether to end the transaction in that trip too
     */
    public void saveWith(
            Connection connection, StepCommit commit, StatementWriter.@Nullable Write write, boolean andCommit)
            throws SQLException {
        String sql = "with " + (write == null ? "" : "chunk as (" + write.sql() + "\n), ") + "saved as (" + fencedUpdate
                + " returning 1) select 1 / count(*) from saved" + (andCommit ? "; commit" : "");
        try (PreparedStatement statement = connection.prepareStatement(sql)) {
            bind(statement, write == null ? 1 : write.bind(statement) + 1, commit);
            statement.execute();
        }
    }

    /** Catches an ended attempt up with a commit that only its marker recorded. Does nothing if it has that commit. */
    public void catchUp(Connection connection, StepCommit commit) throws SQLException {
        write(
                connection,
                update + " and commit_count < " + commit.progress().tally().commits(),
                commit);
    }

    /**
     * Keeps a takeover from ending the execution until the connection's transaction is over.
     *
     * @throws OwnershipLostException if one has ended it
     */
    public void fence(Connection connection, long executionId) throws SQLException {
        try (PreparedStatement statement = connection.prepareStatement("select 1 from "
                + database.table("batch_job_execution") + " where id = ?" + FENCE + database.locking(false))) {
            statement.setLong(1, executionId);
            try (ResultSet row = statement.executeQuery()) {
                if (!row.next()) {
                    throw new OwnershipLostException();
                }
            }
        }
    }

    private boolean write(Connection connection, String sql, StepCommit commit) throws SQLException {
        try (PreparedStatement statement = connection.prepareStatement(sql)) {
            bind(statement, 1, commit);
            if (statement.executeUpdate() == 0) {
                return false;
            }
        }
        if (!commit.rejects().isEmpty()) {
            insertRejects(connection, commit);
        }
        for (Map.Entry<String, byte @Nullable []> change : commit.jobContext().entrySet()) {
            if (change.getValue() == null) {
                execute(connection, removeJobContext(database), commit.instanceId(), change.getKey());
            } else {
                execute(connection, putJobContext(database), commit.instanceId(), change.getKey(), change.getValue());
            }
        }
        byte[] collected = commit.collected();
        if (collected != null) {
            execute(connection, insertCollected(database), collected, commit.stepExecutionId());
        }
        for (StepCommit.Input input : commit.inputs()) {
            execute(
                    connection,
                    "insert into " + database.table("batch_input")
                            + " (instance_id, path, step_name, size, crc32c) values (?, ?, ?, ?, ?) on conflict (instance_id, path) do update set step_name = excluded.step_name, size = excluded.size, crc32c = excluded.crc32c",
                    commit.instanceId(),
                    input.path(),
                    input.step(),
                    input.size(),
                    input.crc32c());
        }
        return true;
    }

    private void bind(PreparedStatement statement, int first, StepCommit commit) throws SQLException {
        StepProgress progress = commit.progress();
        Tally tally = progress.tally();
        StepState state = progress.state();
        int index = first;
        for (long count : new long[] {
            tally.read(),
            tally.written(),
            tally.filtered(),
            tally.readSkips(),
            tally.processSkips(),
            tally.writeSkips(),
            tally.skipEvents(),
            tally.commits(),
            tally.rollbacks(),
            tally.retries()
        }) {
            statement.setLong(index++, count);
        }
        statement.setObject(index++, progress.share(), Types.DOUBLE);
        statement.setString(index++, text.whole(progress.notesText()));
        statement.setBytes(index++, state.reader());
        statement.setBytes(index++, state.processor());
        statement.setBytes(index++, state.writer());
        statement.setBytes(index++, state.userData());
        statement.setBytes(index++, state.context());
        statement.setLong(index, commit.stepExecutionId());
    }

    private void insertRejects(Connection connection, StepCommit commit) throws SQLException {
        try (PreparedStatement statement = connection.prepareStatement("insert into " + database.table("batch_reject")
                + " (instance_id, execution_id, step_name, phase, position, cause, header, content)"
                + " select instance_id, execution_id, step_name, ?, ?, ?, ?, ? from "
                + database.table("batch_step_execution") + " where id = ?")) {
            for (StepCommit.NewReject reject : commit.rejects()) {
                statement.setString(1, reject.phase().name());
                statement.setString(2, text.whole(reject.position()));
                statement.setString(3, text.of(reject.cause(), LONGEST_CAUSE));
                statement.setString(4, text.whole(reject.header()));
                statement.setString(5, text.whole(reject.content()));
                statement.setLong(6, commit.stepExecutionId());
                statement.addBatch();
            }
            statement.executeBatch();
        }
    }

    static String insertCollected(Database database) {
        return "insert into " + database.table("batch_collected")
                + " (execution_id, step_name, partition_number, data) select execution_id, step_name, partition_number, ? from "
                + database.table("batch_step_execution") + " where id = ?";
    }

    static String putJobContext(Database database) {
        return "insert into " + database.table("batch_job_context")
                + " (instance_id, name, value) values (?, ?, ?) on conflict (instance_id, name) do update set value = excluded.value";
    }

    static String removeJobContext(Database database) {
        return "delete from " + database.table("batch_job_context") + " where instance_id = ? and name = ?";
    }

    private static void execute(Connection connection, String sql, Object... arguments) throws SQLException {
        try (PreparedStatement statement = connection.prepareStatement(sql)) {
            for (int i = 0; i < arguments.length; i++) {
                statement.setObject(i + 1, arguments[i]);
            }
            statement.executeUpdate();
        }
    }
}
