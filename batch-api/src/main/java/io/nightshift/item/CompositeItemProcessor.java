package io.nightshift.item;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Passes each item through processors in turn. An item that one filters out does not reach the next.
 *
 * @param <I> the items read
 * @param <O> the items to write
 */
public class CompositeItemProcessor<I, O> extends CompositeItemStream implements ItemProcessor<I, O> {

    private final ItemProcessor<I, O> chain;

    public <M> CompositeItemProcessor(ItemProcessor<? super I, M> first, ItemProcessor<? super M, ? extends O> second) {
        super(List.of(first, second));
        chain = item -> {
            M between = first.process(item);
            return between == null ? null : second.process(between);
        };
    }

    /** A composite with one more processor at its end. */
    public <R> CompositeItemProcessor<I, R> andThen(ItemProcessor<? super O, R> next) {
        return new CompositeItemProcessor<>(this, next);
    }

    @Override
    public @Nullable O process(I item) throws Exception {
        return chain.process(item);
    }
}
