package io.nightshift.item;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * Writes each item to the writer for its class; each writer gets its items in the order read. An item of a class that
 * has no writer is a {@linkplain BadItemException bad item}.
 *
 * @param <T> the items
 */
public class ClassifierCompositeItemWriter<T> extends CompositeItemStream implements ItemWriter<T> {

    private final Function<? super T, ?> classifier;
    private final Map<?, ItemWriter<? super T>> writers;

    /** The keys are such as enum constants, strings or booleans: their text is the same in every JVM. */
    public <K extends Comparable<? super K>> ClassifierCompositeItemWriter(
            Function<? super T, K> classifier, Map<K, ItemWriter<? super T>> writers) {
        super(writers);
        this.classifier = classifier;
        this.writers = Map.copyOf(writers);
    }

    @Override
    public void write(List<? extends T> items) throws Exception {
        var shares = new IdentityHashMap<ItemWriter<? super T>, List<T>>();
        var inOrder = new ArrayList<ItemWriter<? super T>>();
        for (T item : items) {
            ItemWriter<? super T> writer = choose(writers, classifier.apply(item), "writer");
            List<T> share = shares.get(writer);
            if (share == null) {
                share = new ArrayList<>();
                shares.put(writer, share);
                inOrder.add(writer);
            }
            share.add(item);
        }
        for (ItemWriter<? super T> writer : inOrder) {
            writer.write(requireNonNull(shares.get(writer)));
        }
    }
}
