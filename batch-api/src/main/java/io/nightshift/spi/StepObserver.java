package io.nightshift.spi;

/** Watches every step at the points where it can be interrupted, and may throw there. Meant for tests. */
@FunctionalInterface
public interface StepObserver {
    /** Where a step is. */
    enum Point {
        /** An item has been read. A throw counts as the reader's. */
        READ,
        /** An item is about to be processed. A throw counts as the processor's. */
        PROCESS,
        /** An item has been written, with the rest of its list. A throw counts as the writer's. */
        WRITE,
        /** A chunk or a tasklet's call is about to commit. */
        BEFORE_COMMIT,
        /** A chunk or a tasklet's call has committed. */
        AFTER_COMMIT
    }

    /**
     * Called on the thread that does the work.
     *
     * @param number the item's number in its step or partition, from 1 and across restarts; at a commit, the number of
     *     the commit in this attempt, from 1
     */
    void reached(Point point, String step, long number) throws Exception;
}
