package io.nightshift.console;

import org.jspecify.annotations.Nullable;

/** How one job stands, across all processes. */
public interface JobMXBean {
    long getRunning();

    /** Its instances that failed and are neither restarted nor abandoned. */
    long getFailed();

    /** In ISO 8601; null if it has never completed. */
    @Nullable
    String getLastSuccess();

    @Nullable
    ExecutionInfo getLastExecution();
}
