package io.nightshift.item;

import java.util.List;

/**
 * Writes every item to each of several writers, in order and in one transaction.
 *
 * @param <T> the items
 */
public class CompositeItemWriter<T> extends CompositeItemStream implements ItemWriter<T> {

    private final List<ItemWriter<? super T>> writers;

    public CompositeItemWriter(List<ItemWriter<? super T>> writers) {
        super(writers);
        this.writers = List.copyOf(writers);
    }

    @Override
    public void write(List<? extends T> items) throws Exception {
        for (ItemWriter<? super T> writer : writers) {
            writer.write(items);
        }
    }
}
