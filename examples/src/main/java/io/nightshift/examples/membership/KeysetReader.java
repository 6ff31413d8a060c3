package io.nightshift.examples.membership;

import io.nightshift.context.ExecutionContext;
import io.nightshift.item.ItemReader;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads rows in key order, one page per query.
 *
 * <p>The checkpoint is the last key read, so rows that the step changes or deletes cannot shift a page or a restart.
 *
 * @param <T> the rows
 */
abstract class KeysetReader<T> implements ItemReader<T> {

    static final int PAGE_SIZE = 500;

    private Iterator<T> page = Collections.emptyIterator();
    private long lastKey;

    /** The next {@link #PAGE_SIZE} rows whose keys are above this one, in key order. */
    abstract List<T> pageAfter(long key) throws Exception;

    abstract long keyOf(T row);

    @Override
    public void open(ExecutionContext checkpoint) {
        lastKey = checkpoint.getLong("last-key", Long.MIN_VALUE);
        page = Collections.emptyIterator();
    }

    @Override
    public @Nullable T read() throws Exception {
        if (!page.hasNext()) {
            page = pageAfter(lastKey).iterator();
        }
        if (!page.hasNext()) {
            return null;
        }
        T row = page.next();
        lastKey = keyOf(row);
        return row;
    }

    @Override
    public void update(ExecutionContext checkpoint) {
        checkpoint.put("last-key", lastKey);
    }
}
