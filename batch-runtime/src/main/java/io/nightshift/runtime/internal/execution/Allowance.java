package io.nightshift.runtime.internal.execution;

/** The skips and retries that a step has used, over all its attempts and partitions. */
public interface Allowance {
    boolean takeSkip(long limit);

    /** Gives back the skips of a chunk that did not commit. */
    void returnSkips(long count);

    boolean takeRetry(long limit);
}
