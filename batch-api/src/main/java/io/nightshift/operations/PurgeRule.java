package io.nightshift.operations;

import io.nightshift.InvalidRequestException;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * Which finished instances to purge. With both an age and a count, an instance must be beyond both.
 *
 * @param job null for every job
 * @param olderThan how long ago its last execution must have ended
 * @param keep how many of each job's latest finished instances stay
 */
public record PurgeRule(
        @Nullable String job,
        @Nullable Duration olderThan,
        @Nullable Integer keep) {
    public PurgeRule {
        if (olderThan == null && keep == null) {
            throw new InvalidRequestException("A purge needs an age, a count to keep, or both.");
        }
        if ((olderThan != null && olderThan.isNegative()) || (keep != null && keep < 0)) {
            throw new InvalidRequestException("A purge's age and count cannot be negative.");
        }
    }

    public static PurgeRule olderThan(Duration age) {
        return new PurgeRule(null, age, null);
    }

    public static PurgeRule keeping(int instances) {
        return new PurgeRule(null, null, instances);
    }
}
