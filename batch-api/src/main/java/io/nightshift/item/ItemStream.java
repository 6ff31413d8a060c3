package io.nightshift.item;

import io.nightshift.context.ExecutionContext;

/**
 * The life of a reader, processor or writer within a step.
 *
 * <p>Each gets a checkpoint of its own. All calls come from the step's thread, inside a transaction. A stream may be
 * closed and opened again within one step, at its last committed checkpoint, when a chunk has to be replayed.
 */
public interface ItemStream {
    /** Opens at the checkpoint last committed, which is empty on a first start. */
    default void open(ExecutionContext checkpoint) throws Exception {}

    /** Records the position, just before each commit. */
    default void update(ExecutionContext checkpoint) throws Exception {}

    /**
     * Called when the input has run out, after the last write and before the last {@link #update}. If the process dies
     * before the step is recorded as complete, the restart calls it again.
     */
    default void finish() throws Exception {}

    /** Frees resources, however the step ends; also after an {@link #open} that failed. */
    default void close() throws Exception {}
}
