package io.nightshift.persistence.internal;

import org.jspecify.annotations.Nullable;

/** A step of an instance, or one of its partitions. */
public record StepKey(String name, int partition) {
    /** The partition number of the step itself. */
    public static final int WHOLE = -1;

    public boolean isPartition() {
        return partition != WHOLE;
    }

    public @Nullable Integer partitionOrNull() {
        return isPartition() ? partition : null;
    }
}
