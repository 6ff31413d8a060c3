package io.nightshift.launcher.internal.command;

import java.io.IOException;

/** A command whose arguments have been parsed into its fields. */
interface Action {
    /** Does the work, prints one answer, and returns the exit code. */
    int run(Session session) throws IOException, InterruptedException;

    /** Whether it acts on a signal itself, because it has jobs to stop. */
    default boolean runsJobs() {
        return false;
    }
}
