package io.nightshift.item;

import io.nightshift.context.ExecutionContext;
import io.nightshift.spi.ItemOrigin;
import org.jspecify.annotations.Nullable;

/**
 * Reads one item at a time, and resumes where its last checkpoint says.
 *
 * <p>{@link #open} and {@link #update} have no default here, since a reader that forgot its position would double rows
 * on a restart. A reader that throws for a bad record must have moved past it.
 *
 * @param <T> the items
 */
public interface ItemReader<T> extends ItemStream {
    /** The next item, or null at the end. */
    @Nullable
    T read() throws Exception;

    @Override
    void open(ExecutionContext checkpoint) throws Exception;

    @Override
    void update(ExecutionContext checkpoint) throws Exception;

    /** Where the item last read came from, for errors and rejects. Called after every read, so keep it cheap. */
    default @Nullable ItemOrigin origin() {
        return null;
    }

    /** Reads items that come in the same order on every run; a restart passes over those already committed. */
    static <T> ItemReader<T> of(Iterable<? extends T> items) {
        return new IterableReader<>(items);
    }
}
