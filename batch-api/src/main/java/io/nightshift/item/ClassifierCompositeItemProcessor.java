package io.nightshift.item;

import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Passes each item to the processor for its class. An item of a class that has none is a {@linkplain BadItemException
 * bad item}.
 *
 * @param <I> the items read
 * @param <O> the items to write
 */
public class ClassifierCompositeItemProcessor<I, O> extends CompositeItemStream implements ItemProcessor<I, O> {

    private final Function<? super I, ?> classifier;
    private final Map<?, ItemProcessor<? super I, ? extends O>> processors;

    /** The keys are such as enum constants, strings or booleans: their text is the same in every JVM. */
    public <K extends Comparable<? super K>> ClassifierCompositeItemProcessor(
            Function<? super I, K> classifier, Map<K, ItemProcessor<? super I, ? extends O>> processors) {
        super(processors);
        this.classifier = classifier;
        this.processors = Map.copyOf(processors);
    }

    @Override
    public @Nullable O process(I item) throws Exception {
        return choose(processors, classifier.apply(item), "processor").process(item);
    }
}
