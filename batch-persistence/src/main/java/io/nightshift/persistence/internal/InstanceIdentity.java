package io.nightshift.persistence.internal;

import org.jspecify.annotations.Nullable;

/**
 * What tells an instance from the others of its job.
 *
 * @param seriesKey the same digest as {@code key}, but without the daily date
 */
public record InstanceIdentity(
        String key, long runId, String seriesKey, @Nullable String seriesDate) {}
