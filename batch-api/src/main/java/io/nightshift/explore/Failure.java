package io.nightshift.explore;

import org.jspecify.annotations.Nullable;

/**
 * Why a job or step failed.
 *
 * @param step null if the job failed outside its steps
 * @param message where, what and what to do next, fit to show an operator
 * @param stackTrace null if no exception was the cause, as when the process died
 */
public record Failure(
        @Nullable String step,
        @Nullable Integer partition,
        String message,
        @Nullable String stackTrace) {}
