package io.nightshift.persistence.internal.sqlite;

import java.nio.file.Path;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.sql.Statement;
import java.util.Properties;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.sqlite.SQLiteCommitListener;
import org.sqlite.jdbc4.JDBC4Connection;
import org.sqlite.jdbc4.JDBC4Statement;

/**
 * A SQLite connection whose transactions begin at their first write, and wait their turn there.
 *
 * <p>The driver itself stays in autocommit: its deferred transactions fail with "database is locked", and its
 * immediate ones take the lock again inside {@code commit} and starve other writers. Reads before the first write see
 * what is committed, as they do on PostgreSQL.
 */
public final class TurnTakingConnection extends JDBC4Connection {
    private static final Pattern READS = Pattern.compile(
            "(?:\\s|\\(|--[^\\n]*+|/\\*.*?\\*/)*+(?:select|values|explain|pragma|with(?!.*\\b(?:insert|update|delete|replace\\s+into)\\b))\\b",
            Pattern.CASE_INSENSITIVE | Pattern.DOTALL);

    private final LockFile locks;
    private final AtomicBoolean closed = new AtomicBoolean();
    private volatile boolean inTransaction;
    private volatile LockFile.@Nullable Held turn;
    private volatile boolean rolledBackBySqlite;
    private long changesAtBegin;
    private int savepoints;

    /** A statement's execution. */
    interface Execution<T> {
        T run() throws SQLException;
    }

    TurnTakingConnection(String url, String fileName, Properties settings, Path file) throws SQLException {
        super(url, fileName, settings);
        locks = LockFile.open(file);
        try {
            useWriteAheadLog();
        } catch (SQLException e) {
            close();
            throw e;
        }
        addCommitListener(new SQLiteCommitListener() {
            @Override
            public void onCommit() {}

            @Override
            public void onRollback() {
                rolledBackBySqlite = turn != null;
            }
        });
    }

    private void useWriteAheadLog() throws SQLException {
        try (Statement statement = new JDBC4Statement(this);
                ResultSet mode = statement.executeQuery("pragma journal_mode")) {
            if (mode.next() && mode.getString(1).equals("wal")) {
                return;
            }
        }
        // Changing the mode does not wait for rivals by itself.
        try (LockFile.Held alone = locks.lockWriteQueue()) {
            command("pragma journal_mode = wal");
        }
    }

    static boolean writes(String sql) {
        return !READS.matcher(sql).lookingAt();
    }

    /** Whether the open transaction has inserted, updated or deleted a row. */
    public boolean hasChangedRows() throws SQLException {
        return turn != null && getDatabase().total_changes() != changesAtBegin;
    }

    <T> T execute(boolean writes, Execution<T> execution) throws SQLException {
        if (rolledBackBySqlite) {
            throw new SQLException("SQLite has rolled this transaction back after an error", "25000");
        }
        if (!writes || turn != null) {
            return execution.run();
        }
        if (!inTransaction) {
            try (LockFile.Held mine = locks.takeWriteTurn();
                    LockFile.Held first = locks.lockWriteQueue()) {
                return execution.run();
            }
        }
        LockFile.Held mine = locks.takeWriteTurn();
        try (LockFile.Held first = locks.lockWriteQueue()) {
            checkOpen();
            command("begin immediate");
        } catch (SQLException | RuntimeException e) {
            mine.close();
            throw e;
        }
        turn = mine;
        changesAtBegin = getDatabase().total_changes();
        return execution.run();
    }

    @Override
    public Statement createStatement(int type, int concurrency, int holdability) throws SQLException {
        checkOpen();
        checkCursor(type, concurrency, holdability);
        return new TurnTakingStatements.Plain(this);
    }

    @Override
    public PreparedStatement prepareStatement(String sql, int type, int concurrency, int holdability)
            throws SQLException {
        checkOpen();
        checkCursor(type, concurrency, holdability);
        return new TurnTakingStatements.Prepared(this, sql);
    }

    @Override
    public boolean getAutoCommit() {
        return !inTransaction;
    }

    @Override
    public void setAutoCommit(boolean autoCommit) throws SQLException {
        if (closed.get()) {
            // This state tells the pool to drop it.
            throw new SQLException("The connection is closed", "08003");
        }
        if (autoCommit) {
            commit();
        }
        inTransaction = !autoCommit;
    }

    @Override
    public void commit() throws SQLException {
        if (turn == null) {
            return;
        }
        try {
            execute(true, () -> command("commit"));
        } catch (SQLException e) {
            rollback();
            throw e;
        }
        endTurn();
    }

    @Override
    public void rollback() throws SQLException {
        try {
            if (turn != null && !rolledBackBySqlite) {
                command("rollback");
            }
        } finally {
            endTurn();
        }
    }

    @Override
    public Savepoint setSavepoint() throws SQLException {
        return setSavepoint("unnamed");
    }

    @Override
    public Savepoint setSavepoint(String name) throws SQLException {
        var savepoint = new NumberedSavepoint(++savepoints, name);
        execute(true, () -> command("savepoint s" + savepoint.getSavepointId()));
        return savepoint;
    }

    @Override
    public void releaseSavepoint(Savepoint savepoint) throws SQLException {
        execute(true, () -> command("release s" + savepoint.getSavepointId()));
    }

    @Override
    public void rollback(Savepoint savepoint) throws SQLException {
        execute(true, () -> command("rollback to s" + savepoint.getSavepointId()));
    }

    @Override
    public void close() throws SQLException {
        if (!closed.getAndSet(true)) {
            try {
                super.close();
            } finally {
                endTurn();
                locks.close();
            }
        }
    }

    private synchronized void endTurn() {
        LockFile.Held mine = turn;
        turn = null;
        rolledBackBySqlite = false;
        if (mine != null) {
            mine.close();
        }
    }

    private int command(String sql) throws SQLException {
        return getDatabase()._exec(sql);
    }

    private record NumberedSavepoint(int getSavepointId, String getSavepointName) implements Savepoint {}
}
