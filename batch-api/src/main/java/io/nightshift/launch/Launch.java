package io.nightshift.launch;

import io.nightshift.explore.StepSummary;
import java.util.List;
import java.util.OptionalLong;
import java.util.concurrent.CompletableFuture;

/** A launch under way, or one that was turned down at once. */
public interface Launch {
    /** The execution that this launch runs; empty if it was turned down. */
    OptionalLong executionId();

    /** Completes when the execution has ended and is recorded. A failed job completes it normally. */
    CompletableFuture<LaunchResult> result();

    /** The steps begun so far, as of their last commits. Answers from memory, so it may be called often. */
    List<StepSummary> progress();

    /** Asks the execution to stop after its current chunks. Does nothing if it is not running. */
    void stop();
}
