package io.nightshift.operations;

import io.nightshift.explore.JobExplorer;
import io.nightshift.launch.JobLauncher;
import java.time.Clock;

/** All that the command line, REST, the console and JMX are faces on. Thread-safe, and injectable. */
public interface ControlRoom {
    JobLauncher launcher();

    JobExplorer explorer();

    JobOperations operations();

    Monitor monitor();

    Scheduler scheduler();

    Retention retention();

    /** What the settings allow remote callers. */
    RemoteAccess remoteAccess();

    /** The clock that schedules, windows and retention go by, in the zone of the setting {@code time-zone}. */
    Clock clock();
}
