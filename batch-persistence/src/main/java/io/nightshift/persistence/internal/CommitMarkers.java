package io.nightshift.persistence.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.nightshift.NightshiftException;
import io.nightshift.persistence.internal.sqlite.TurnTakingConnection;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputFilter;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.UncheckedIOException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Optional;
import java.util.UUID;

/**
 * Makes writing to a second database exactly once, without XA.
 *
 * <p>A chunk commits there first, together with a marker that holds all that the repository is about to record. If the
 * process dies between the two commits, the next attempt finds the marker and catches the repository up.
 */
public final class CommitMarkers {
    private static final String TABLE = "nightshift_commit_marker";
    private static final ObjectInputFilter OWN_CLASSES = ObjectInputFilter.Config.createFilter(
            "io.nightshift.persistence.internal.*;io.nightshift.explore.*;java.lang.*;java.util.*;!*");

    private final String key;
    private boolean prepared;

    /** The markers of one step or partition of an instance. */
    public CommitMarkers(String instanceUid, StepKey step) {
        this.key = instanceUid + "/" + step.partition() + "/" + step.name();
    }

    /** Whether the connection's open transaction has written anything. */
    public static boolean hasWritten(Connection connection) throws SQLException {
        String product = connection.getMetaData().getDatabaseProductName();
        if (product.equals("SQLite")) {
            return connection.unwrap(TurnTakingConnection.class).hasChangedRows();
        }
        if (!isPostgres(connection)) {
            throw new NightshiftException(
                    "Only PostgreSQL and SQLite can take part in a chunk's transaction, and this data source is "
                            + product
                            + ". Read it with a ready-made reader, or through StepServices.readingDataSource.");
        }
        try (Statement statement = connection.createStatement();
                ResultSet row = statement.executeQuery("select txid_current_if_assigned() is not null")) {
            return row.next() && row.getBoolean(1);
        }
    }

    /** Names the open transaction, so that a takeover can find and end it. */
    public void label(Connection target) throws SQLException {
        if (isPostgres(target)) {
            try (Statement statement = target.createStatement()) {
                statement.execute("set local application_name = '" + label() + "'");
            }
        }
    }

    /** Creates the table in the open transaction, unless it is there. */
    private static void prepare(Connection target) throws SQLException {
        boolean postgres = isPostgres(target);
        try (Statement statement = target.createStatement()) {
            if (postgres) {
                try (ResultSet row = statement.executeQuery("select to_regclass('" + TABLE + "') is not null")) {
                    if (row.next() && row.getBoolean(1)) {
                        return;
                    }
                }
                statement.execute("select pg_advisory_xact_lock(hashtext('" + TABLE + "'))");
            }
            statement.execute("create table if not exists " + TABLE
                    + " (step text primary key, fenced_attempt bigint not null, last_commit "
                    + (postgres ? "bytea" : "blob") + ")");
        }
    }

    /**
     * Writes the marker in the open transaction.
     *
     * @throws OwnershipLostException if a later attempt has shut this one out
     */
    public void write(Connection target, StepCommit commit) throws SQLException {
        if (!prepared) {
            prepare(target);
            prepared = true;
        }
        var bytes = new ByteArrayOutputStream();
        try (var out = new ObjectOutputStream(bytes)) {
            out.writeObject(commit);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        try (PreparedStatement statement = target.prepareStatement("insert into " + TABLE
                + " values (?, 0, ?) on conflict (step) do update set last_commit = excluded.last_commit where " + TABLE
                + ".fenced_attempt < ?")) {
            statement.setString(1, key);
            statement.setBytes(2, bytes.toByteArray());
            statement.setLong(3, commit.stepExecutionId());
            if (statement.executeUpdate() == 0) {
                throw new OwnershipLostException();
            }
        }
    }

    /** Shuts an attempt out for good, and returns its last commit there. The caller commits. */
    public Optional<StepCommit> settle(Connection target, long stepExecutionId) throws SQLException {
        if (isPostgres(target)) {
            try (Statement statement = target.createStatement()) {
                statement.execute("select pg_terminate_backend(pid) from pg_stat_activity where application_name = '"
                        + label() + "'");
            }
        }
        prepare(target);
        try (PreparedStatement statement = target.prepareStatement(
                "insert into " + TABLE
                        + " values (?, ?, null) on conflict (step) do update set fenced_attempt = excluded.fenced_attempt returning last_commit")) {
            statement.setString(1, key);
            statement.setLong(2, stepExecutionId);
            try (ResultSet row = statement.executeQuery()) {
                byte[] marker = row.next() ? row.getBytes(1) : null;
                return Optional.ofNullable(marker)
                        .map(CommitMarkers::read)
                        .filter(commit -> commit.stepExecutionId() == stepExecutionId);
            }
        }
    }

    /** Removes the marker of a completed step, unless it also shuts out an earlier attempt that may yet wake. */
    public void discard(Connection target) throws SQLException {
        try (PreparedStatement statement =
                target.prepareStatement("delete from " + TABLE + " where step = ? and fenced_attempt = 0")) {
            statement.setString(1, key);
            statement.executeUpdate();
        }
    }

    private String label() {
        return "nightshift-" + UUID.nameUUIDFromBytes(key.getBytes(UTF_8));
    }

    private static boolean isPostgres(Connection connection) throws SQLException {
        return connection.getMetaData().getDatabaseProductName().equals("PostgreSQL");
    }

    private static StepCommit read(byte[] marker) {
        try (var in = new ObjectInputStream(new ByteArrayInputStream(marker))) {
            in.setObjectInputFilter(OWN_CLASSES);
            return (StepCommit) in.readObject();
        } catch (IOException | ClassNotFoundException e) {
            throw new NightshiftException(
                    "A row of " + TABLE + " cannot be read: " + e
                            + ". Resume with the Nightshift version that wrote it.",
                    e);
        }
    }
}
