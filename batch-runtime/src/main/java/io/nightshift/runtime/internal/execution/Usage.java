package io.nightshift.runtime.internal.execution;

import io.nightshift.runtime.internal.Platform;
import jakarta.persistence.EntityManager;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import org.jspecify.annotations.Nullable;

/** What artifacts have used in a step's current transaction. */
public final class Usage {
    private final Platform platform;
    private final Attempt attempt;
    private boolean touched;
    private boolean touchedJobDatabase;
    private boolean unseenUse;
    private @Nullable EntityManager entities;

    Usage(Platform platform, Attempt attempt) {
        this.platform = platform;
        this.attempt = attempt;
    }

    /** A new transaction begins. */
    void reset() {
        touched = unseenUse;
        touchedJobDatabase = unseenUse;
        entities = null;
    }

    /** Whether any database has been used in this transaction. */
    public boolean isTouched() {
        return touched;
    }

    boolean isJobDatabaseTouched() {
        return touchedJobDatabase;
    }

    /** Whether entities may be in use. */
    public boolean hasEntities() {
        return entities != null || unseenUse;
    }

    boolean hasSeenEntities() {
        return entities != null;
    }

    /** Takes it that each transaction uses the job's database and entities, since an artifact could without a sign. */
    public void expectUnseenUse() {
        unseenUse = true;
        touched = true;
        touchedJobDatabase = true;
    }

    /** Whether unseen SQL has failed. PostgreSQL then refuses all statements, though JTA sees nothing wrong. */
    boolean isSpoiledUnseen() {
        if (!unseenUse) {
            return false;
        }
        try (Connection connection = platform.enlistedDataSource().getConnection();
                Statement probe = connection.createStatement()) {
            probe.execute("select 1");
            return false;
        } catch (SQLException refused) {
            return true;
        }
    }

    void used(@Nullable String dataSource, Connection connection) throws SQLException {
        touched = true;
        touchedJobDatabase |= dataSource == null;
        attempt.used(dataSource, connection);
    }

    void used(EntityManager manager) {
        touched = true;
        entities = manager;
    }

    /** Makes pending entity changes fail now, where the cause can still be told. */
    public void flushEntities() {
        if (entities != null) {
            entities.flush();
        }
        if (unseenUse) {
            platform.ownEntityManagers().forEach(EntityManager::flush);
        }
    }

    void clearEntities() {
        if (entities != null) {
            entities.clear();
        }
        if (unseenUse) {
            platform.ownEntityManagers().forEach(EntityManager::clear);
        }
    }
}
