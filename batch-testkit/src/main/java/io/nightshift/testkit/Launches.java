package io.nightshift.testkit;

import static java.util.Objects.requireNonNullElse;

import io.nightshift.explore.ExecutionSummary;
import io.nightshift.launch.LaunchResult;
import jakarta.batch.runtime.BatchStatus;
import java.util.stream.Collectors;

/** Turns what a test did not expect of a launch into its failure. */
final class Launches {

    private Launches() {}

    static ExecutionSummary finished(LaunchResult result) {
        return switch (result) {
            case LaunchResult.Finished finished -> finished.execution();
            case LaunchResult.AlreadyComplete complete -> throw notRun(complete.message());
            case LaunchResult.AlreadyRunning running -> throw notRun(running.message());
            case LaunchResult.Refused refused -> throw notRun(refused.message());
        };
    }

    static ExecutionSummary completed(LaunchResult result) {
        ExecutionSummary execution = finished(result);
        if (execution.status() != BatchStatus.COMPLETED) {
            throw new AssertionError("Job '" + execution.jobName() + "' ended " + execution.status() + "."
                    + execution.failures().stream()
                            .map(failure ->
                                    "\n" + failure.message() + "\n" + requireNonNullElse(failure.stackTrace(), ""))
                            .collect(Collectors.joining()));
        }
        return execution;
    }

    private static AssertionError notRun(String reason) {
        return new AssertionError("The job did not run. " + reason);
    }
}
