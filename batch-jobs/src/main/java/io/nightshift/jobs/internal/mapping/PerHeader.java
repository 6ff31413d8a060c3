package io.nightshift.jobs.internal.mapping;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Remembers what was worked out for the headers last seen.
 *
 * @param <T> what is worked out
 */
public final class PerHeader<T> {
    private static final int MOST = 256;

    private record Known<T>(Header header, T value) {}

    private final Function<Header, T> plan;
    private final Map<Header, T> known = new ConcurrentHashMap<>();
    private @Nullable Known<T> last;

    public PerHeader(Function<Header, T> plan) {
        this.plan = plan;
    }

    @SuppressWarnings("ReferenceEquality") // Only a shortcut.
    public T get(Header header) {
        Known<T> found = last;
        if (found == null || found.header() != header) {
            if (known.size() > MOST) {
                known.clear();
            }
            found = new Known<>(header, known.computeIfAbsent(header, plan));
            last = found;
        }
        return found.value();
    }
}
