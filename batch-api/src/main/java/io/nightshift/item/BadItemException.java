package io.nightshift.item;

import io.nightshift.NightshiftException;
import io.nightshift.spi.ItemOrigin;
import org.jspecify.annotations.Nullable;

/**
 * One item is at fault, and the items after it can still be handled. The ready-made artifacts throw it for bad data;
 * make it skippable to have such items rejected.
 *
 * <p>Say what is wrong with the item, such as {@code column 'amount': expected a decimal, found "12,5O"}. The runtime
 * puts the item's position before that, and what to do next after it.
 */
public class BadItemException extends NightshiftException {
    private final transient @Nullable ItemOrigin origin;

    public BadItemException(String problem) {
        this(problem, null, null);
    }

    public BadItemException(String problem, @Nullable Throwable cause) {
        this(problem, null, cause);
    }

    /** For a reader, which has no item to return but knows the record at fault. */
    public BadItemException(String problem, @Nullable ItemOrigin origin, @Nullable Throwable cause) {
        super(problem, cause);
        this.origin = origin;
    }

    public @Nullable ItemOrigin origin() {
        return origin;
    }
}
