package io.nightshift.benchmark;

import java.io.IOException;
import java.sql.SQLException;
import java.util.List;

/** One piece of work that every contender does in full. */
interface Workload {
    String title();

    /** Who does it. Ratios are taken against the first. */
    List<Contender> contenders();

    /** How many job executions one run completes. */
    default int executions() {
        return 1;
    }

    /** Puts the database into the state from which a run starts. Not timed. */
    void prepare(Database database) throws IOException, SQLException;

    /**
     * Checks a run's result, and removes it, so that it costs the next run nothing. Not timed.
     *
     * @param output what the process printed
     * @throws IllegalStateException if the work was not done, or not done right
     */
    void verify(Database database, String output) throws IOException, SQLException;
}
