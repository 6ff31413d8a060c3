package io.nightshift.spi;

import io.nightshift.item.BadItemException;
import java.util.IdentityHashMap;
import org.jspecify.annotations.Nullable;

/** A writer's refusal of items that it can name, which spares the runtime the search for them. Others may be bad too. */
public final class BadItemsException extends BadItemException {
    private final transient IdentityHashMap<Object, BadItemException> causes;

    /**
     * Names the items.
     *
     * @param first the cause that serves as the message
     * @param causes why each is refused, by the very object that the writer was given
     */
    public BadItemsException(BadItemException first, IdentityHashMap<Object, BadItemException> causes) {
        super(String.valueOf(first.getMessage()));
        this.causes = new IdentityHashMap<>(causes);
    }

    /** Why the item is refused; null if it is not among those named. */
    public @Nullable BadItemException causeFor(Object item) {
        return causes.get(item);
    }
}
