package io.nightshift.runtime.internal.execution;

import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A part of a step's transaction that can be undone alone: one read, one item's processing, or one write.
 *
 * <p>A savepoint is set only when the part asks for a connection, so an item that leaves the database alone costs
 * nothing. The statements are SQL because the pool refuses the JDBC calls on an enlisted connection.
 */
public final class Attempt {
    private final StepTransaction transaction;
    private final List<@Nullable String> saved = new ArrayList<>();
    private boolean active;
    private boolean withSavepoints;
    private boolean unprotected;
    private int hookMark;

    Attempt(StepTransaction transaction) {
        this.transaction = transaction;
    }

    /** Begins a part. Without savepoints, one that uses a database can be undone only with the whole transaction. */
    public void begin(boolean savepoints) {
        active = true;
        withSavepoints = savepoints;
        unprotected = false;
        saved.clear();
        hookMark = transaction.hooks().mark();
    }

    /** Sets the savepoint now, for work that may use a connection that it obtained earlier. */
    public void protectJobDatabase() throws SQLException {
        transaction.dataSource(null).getConnection().close();
    }

    void used(@Nullable String dataSource, Connection connection) throws SQLException {
        if (active && !withSavepoints) {
            unprotected = true;
        } else if (active && !saved.contains(dataSource)) {
            execute(connection, "savepoint nightshift_attempt");
            saved.add(dataSource);
        }
    }

    /** Keeps what the part did. */
    public void keep() throws SQLException {
        active = false;
        if (!saved.isEmpty()) {
            onEach("release savepoint nightshift_attempt");
        }
    }

    /**
     * Undoes the part's SQL and hooks.
     *
     * @param forgetEntities detaches all entities, whose state the rollback has outdated
     * @return false if that is not possible and the whole transaction is lost
     */
    public boolean undo(boolean forgetEntities) {
        active = false;
        if ((transaction.usage().hasEntities() && !forgetEntities) || !undoSql()) {
            return false;
        }
        transaction.usage().clearEntities();
        return true;
    }

    private boolean undoSql() {
        if (unprotected || !transaction.isHealthy()) {
            return false;
        }
        try {
            onEach("rollback to savepoint nightshift_attempt");
            onEach("release savepoint nightshift_attempt");
        } catch (SQLException transactionIsGone) {
            return false;
        }
        transaction.hooks().undoTo(hookMark);
        return true;
    }

    /**
     * Undoes the part if no entities are in use, and otherwise leaves it as the standard does.
     *
     * @return whether the transaction can go on
     */
    public boolean undoIfPossible() {
        active = false;
        return (transaction.usage().hasSeenEntities() ? transaction.isHealthy() : undoSql())
                && !transaction.usage().isSpoiledUnseen();
    }

    private void onEach(String sql) throws SQLException {
        for (String dataSource : saved) {
            try (Connection connection = transaction.dataSource(dataSource).getConnection()) {
                execute(connection, sql);
            }
        }
    }

    private static void execute(Connection connection, String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }
}
