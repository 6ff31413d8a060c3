package io.nightshift.operations;

import io.nightshift.InvalidRequestException;
import org.jspecify.annotations.Nullable;

/** Removes old history. Thread-safe. */
public interface Retention {
    /** What {@link #purge} would remove now. Changes nothing. */
    PurgeReport preview(PurgeRule rule);

    /**
     * Removes the executions of the completed and abandoned instances that the rule selects, with all that belongs to
     * them. Running and restartable work stays, and so does each instance's identity: it does not run again.
     */
    PurgeReport purge(PurgeRule rule);

    /**
     * Reads a rule whose age is spelt as in the settings, such as {@code 30d} or {@code 12h}.
     *
     * @throws InvalidRequestException saying what is wrong with it
     */
    PurgeRule rule(@Nullable String job, @Nullable String olderThan, @Nullable Integer keep);
}
