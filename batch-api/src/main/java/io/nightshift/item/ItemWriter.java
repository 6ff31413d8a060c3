package io.nightshift.item;

import java.util.List;

/**
 * Writes a chunk's items inside the chunk's transaction.
 *
 * <p>When a write fails for a skippable cause, it is undone and repeated on parts of the list until the bad item is
 * found. Effects outside the transaction are therefore at least once, unless the writer undoes them through
 * {@link io.nightshift.spi.StepServices#onUndo}.
 *
 * @param <T> the items
 */
@FunctionalInterface
public interface ItemWriter<T> extends ItemStream {
    /** Writes the items, of which there is at least one. */
    void write(List<? extends T> items) throws Exception;
}
