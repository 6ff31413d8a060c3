package io.nightshift.runtime.internal;

import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A value that is made at first use, once. A failure to make it is not remembered. */
public final class Lazy<T> implements Supplier<T> {
    private final Supplier<T> maker;
    private volatile @Nullable T value;

    public Lazy(Supplier<T> maker) {
        this.maker = maker;
    }

    @Override
    public T get() {
        T made = value;
        return made != null ? made : make();
    }

    public Optional<T> ifMade() {
        return Optional.ofNullable(value);
    }

    /** Whether the calling thread is inside the maker. */
    public boolean isBeingMadeByCaller() {
        return Thread.holdsLock(this);
    }

    private synchronized T make() {
        T made = value;
        if (made == null) {
            made = maker.get();
            value = made;
        }
        return made;
    }
}
