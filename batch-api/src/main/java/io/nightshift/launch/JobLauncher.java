package io.nightshift.launch;

/**
 * Runs a job once per instance: an instance is a job's name with its identifying parameters.
 *
 * <p>A request starts a new instance or resumes an unfinished one. It never runs a completed instance again, and never
 * runs beside a live execution of the same instance in any process. A launch takes no part in the caller's
 * transaction. Thread-safe, and injectable.
 */
public interface JobLauncher {
    /** Starts the job on its own thread, and returns once the execution is recorded or the request is turned down. */
    Launch start(JobRequest request);

    /** Runs the job and waits for its end. */
    default LaunchResult run(JobRequest request) {
        return start(request).result().join();
    }
}
