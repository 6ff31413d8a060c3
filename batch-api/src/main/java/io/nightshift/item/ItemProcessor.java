package io.nightshift.item;

import org.jspecify.annotations.Nullable;

/**
 * Turns an item that was read into one to write.
 *
 * @param <I> the items read
 * @param <O> the items to write
 */
@FunctionalInterface
public interface ItemProcessor<I, O> extends ItemStream {
    /** Returns the item to write, or null to filter it out. */
    @Nullable
    O process(I item) throws Exception;
}
