package io.nightshift.spi;

import io.nightshift.NightshiftException;
import io.nightshift.tasklet.StepContribution;
import jakarta.persistence.EntityManager;
import java.util.OptionalInt;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** The running step, as its artifacts see it. Belongs to the step's thread. */
public interface StepServices extends StepContribution {
    /**
     * The step that the calling thread runs.
     *
     * @throws IllegalStateException outside a step
     */
    static StepServices current() {
        return CurrentStep.get();
    }

    /** A data source by its name in the settings, or the job's database for null. It takes part in the transaction. */
    DataSource dataSource(@Nullable String name);

    /** The same database outside any transaction, for a reader whose cursor outlives the chunks. */
    DataSource readingDataSource(@Nullable String name);

    /** The application's entities, in the current transaction. */
    EntityManager entityManager();

    /** The number of this partition, or empty if the step has none. */
    OptionalInt partition();

    /** The id of the job instance, which is the same on every restart. */
    long instanceId();

    /** The id of this attempt at the step, which no other attempt has. */
    long stepExecutionId();

    boolean isStopping();

    /** Says how much of the input is done, from 0 to 1. Stored with the next commit. */
    void reportProgress(double share);

    /** Adds to a tally that the step's summary shows, such as {@code cells guarded}; with a count of 0 it is a plain remark.
     * Undone with the transaction. */
    void note(String what, long count);

    /** Records, with the next commit, a file that was read to its end; a later run notices when it has changed. */
    void inputConsumed(InputFingerprint input);

    /** Runs the action if the work now under way is undone, by a rollback or a failed write. Last in, first out. */
    void onUndo(Action action);

    /** Runs the action once the current transaction has committed. If it throws, the step fails. */
    void afterCommit(Action action);

    /**
     * Checks that no other process has taken the execution over. Call it before an effect outside the database.
     *
     * @throws NightshiftException if one has
     */
    void checkOwnership();

    /** Work that is put off. */
    @FunctionalInterface
    interface Action {
        void run() throws Exception;
    }
}
