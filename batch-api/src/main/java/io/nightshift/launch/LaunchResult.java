package io.nightshift.launch;

import io.nightshift.explore.ExecutionSummary;

/** What came of a request. */
public sealed interface LaunchResult {
    /** The job ran, and ended COMPLETED, FAILED or STOPPED. */
    record Finished(ExecutionSummary execution) implements LaunchResult {}

    /** The instance was complete. No step ran; {@code execution} records that, with exit status {@code NOOP}. */
    record AlreadyComplete(ExecutionSummary execution, String message) implements LaunchResult {}

    /** The live {@code execution} holds the instance, or the whole job if that is exclusive. Nothing was stored. */
    record AlreadyRunning(ExecutionSummary execution, String message) implements LaunchResult {}

    /** The request, a parameter or the job's definition is wrong. Nothing was stored. */
    record Refused(String message) implements LaunchResult {}
}
