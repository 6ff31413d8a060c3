package io.nightshift.console.internal;

import io.nightshift.InvalidRequestException;
import jakarta.ws.rs.core.MultivaluedMap;
import jakarta.ws.rs.core.UriInfo;
import java.net.URI;
import java.util.List;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * One page of a list.
 *
 * @param next the path and query of the page after it; null on the last
 */
public record Slice<T>(List<T> items, @Nullable String next) {
    private static final int DEFAULT_SIZE = 50;
    private static final int LARGEST_SIZE = 1000;

    /** Fetches at most {@code limit} items past an id. */
    public interface Fetch<T> {
        List<T> items(long pastId, int limit);
    }

    /** A page of a list that runs from old to new, whose position is the argument of that name. */
    public static <T> Slice<T> ascending(UriInfo uri, String position, Fetch<T> fetch, ToLongFunction<T> id) {
        return of(uri, position, 0, fetch, id);
    }

    /** A page of a list that runs from new to old, whose position is the argument {@code before}. */
    public static <T> Slice<T> descending(UriInfo uri, Fetch<T> fetch, ToLongFunction<T> id) {
        return of(uri, "before", Long.MAX_VALUE, fetch, id);
    }

    private static <T> Slice<T> of(UriInfo uri, String position, long start, Fetch<T> fetch, ToLongFunction<T> id) {
        MultivaluedMap<String, String> arguments = uri.getQueryParameters();
        long limit = Arguments.number("limit", arguments.getFirst("limit")).orElse((long) DEFAULT_SIZE);
        if (limit < 1 || limit > LARGEST_SIZE) {
            throw new InvalidRequestException("'limit': expected 1 to " + LARGEST_SIZE + ", found " + limit + ".");
        }
        int size = (int) limit;
        List<T> found = fetch.items(
                Arguments.number(position, arguments.getFirst(position)).orElse(start), size + 1);
        if (found.size() <= size) {
            return new Slice<>(found, null);
        }
        URI next = uri.getRequestUriBuilder()
                .replaceQueryParam(position, id.applyAsLong(found.get(size - 1)))
                .build();
        return new Slice<>(found.subList(0, size), next.getRawPath() + "?" + next.getRawQuery());
    }

    public <V> Slice<V> map(Function<T, V> view) {
        return new Slice<>(items.stream().map(view).toList(), next);
    }
}
