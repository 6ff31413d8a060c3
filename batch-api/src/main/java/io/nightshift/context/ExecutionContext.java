package io.nightshift.context;

import java.io.Serializable;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Named values that are committed with each chunk and come back on a restart.
 *
 * <p>Values are serialised, so keep them small. Changes made in a chunk that rolls back are undone. Each call is
 * thread-safe.
 */
public final class ExecutionContext {
    private final Map<String, Serializable> values;
    private final String prefix;

    /** An empty context. */
    public ExecutionContext() {
        this(new ConcurrentHashMap<>(), "");
    }

    /** A context that reads and writes the given map. */
    public ExecutionContext(Map<String, Serializable> values) {
        this(values, "");
    }

    private ExecutionContext(Map<String, Serializable> values, String prefix) {
        this.values = values;
        this.prefix = prefix;
    }

    public void put(String key, Serializable value) {
        values.put(prefix + key, value);
    }

    public void remove(String key) {
        values.remove(prefix + key);
    }

    public <T> Optional<T> get(String key, Class<T> type) {
        return Optional.ofNullable(values.get(prefix + key)).map(type::cast);
    }

    public long getLong(String key, long otherwise) {
        return get(key, Number.class).map(Number::longValue).orElse(otherwise);
    }

    public String getString(String key, String otherwise) {
        return get(key, String.class).orElse(otherwise);
    }

    /** A live view with keys of its own, for each delegate of a composite. */
    public ExecutionContext section(String name) {
        return new ExecutionContext(values, prefix + name + "/");
    }

    /** A copy of the entries, by key. */
    public Map<String, Serializable> toMap() {
        var copy = new TreeMap<String, Serializable>();
        values.forEach((key, value) -> {
            if (key.startsWith(prefix)) {
                copy.put(key.substring(prefix.length()), value);
            }
        });
        return copy;
    }

    @Override
    public String toString() {
        return toMap().toString();
    }
}
