package io.nightshift.explore;

import jakarta.batch.runtime.BatchStatus;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import org.jspecify.annotations.Nullable;

/**
 * One attempt to run a job instance.
 *
 * @param exitStatus null while it runs
 * @param owner the process that runs or ran it
 * @param steps the steps that this execution began, in order
 * @param failures why it or its steps failed; a COMPLETED job has some if a transition went on from a failed step
 */
public record ExecutionSummary(
        long executionId,
        long instanceId,
        String jobName,
        BatchStatus status,
        @Nullable String exitStatus,
        Instant startedAt,
        @Nullable Instant endedAt,
        String owner,
        Map<String, String> parameters,
        List<StepSummary> steps,
        List<Failure> failures) {
    /** The exit status of an execution that found its instance complete. */
    public static final String NOOP = "NOOP";

    public ExecutionSummary {
        parameters = Collections.unmodifiableMap(new LinkedHashMap<>(parameters));
        steps = List.copyOf(steps);
        failures = List.copyOf(failures);
    }

    /** How long it took, or has taken so far. */
    public Duration duration() {
        return Duration.between(startedAt, endedAt == null ? Instant.now() : endedAt);
    }

    /**
     * The step of that name.
     *
     * @throws NoSuchElementException if this execution did not begin it
     */
    public StepSummary step(String name) {
        return steps.stream()
                .filter(step -> step.name().equals(name))
                .findFirst()
                .orElseThrow(() ->
                        new NoSuchElementException("Execution " + executionId + " did not run step '" + name + "'"));
    }
}
