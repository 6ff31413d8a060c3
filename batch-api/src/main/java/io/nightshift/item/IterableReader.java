package io.nightshift.item;

import io.nightshift.NightshiftException;
import io.nightshift.context.ExecutionContext;
import java.util.Collections;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/** Resumes by counting. */
final class IterableReader<T> implements ItemReader<T> {
    private final Iterable<? extends T> items;
    private Iterator<? extends T> iterator = Collections.emptyIterator();
    private long position;

    IterableReader(Iterable<? extends T> items) {
        this.items = items;
    }

    @Override
    public void open(ExecutionContext checkpoint) {
        iterator = items.iterator();
        position = checkpoint.getLong("position", 0);
        for (long passed = 0; passed < position; passed++) {
            if (!iterator.hasNext()) {
                throw new NightshiftException("The input now has " + passed + " items, but " + position
                        + " were already committed. Restore the input, or abandon the execution.");
            }
            iterator.next();
        }
    }

    @Override
    public @Nullable T read() {
        if (!iterator.hasNext()) {
            return null;
        }
        position++;
        T item = iterator.next();
        if (item == null) {
            throw new BadItemException("the item is null");
        }
        return item;
    }

    @Override
    public void update(ExecutionContext checkpoint) {
        checkpoint.put("position", position);
    }
}
