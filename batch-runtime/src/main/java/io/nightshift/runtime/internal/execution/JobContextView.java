package io.nightshift.runtime.internal.execution;

import static java.util.Objects.requireNonNull;

import io.nightshift.context.ExecutionContext;
import java.io.Serializable;
import java.util.AbstractMap;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * One step's, or one strand's, copy of the job's context. Only the keys that it uses are deserialised, and only those
 * that it changes are written back. In all maps here, null stands for a key without a value.
 */
public final class JobContextView {
    private static final String WHAT = "the job's context";

    private final Map<String, byte[]> committed;
    private final Serializer serializer;
    private final Map<String, byte[]> base = new HashMap<>();
    private final Map<String, @Nullable Serializable> used = new HashMap<>();
    private boolean copied;

    /** @param committed shared by the execution's threads */
    JobContextView(Map<String, byte[]> committed, Serializer serializer) {
        this.committed = committed;
        this.serializer = serializer;
    }

    public synchronized ExecutionContext context() {
        if (!copied) {
            copied = true;
            refresh();
        }
        return new ExecutionContext(new Values());
    }

    /** The values in use, serialised. */
    synchronized Map<String, byte @Nullable []> snapshot() {
        var image = new HashMap<String, byte @Nullable []>();
        used.forEach((key, value) -> image.put(key, value == null ? null : bytes(key, value)));
        return image;
    }

    synchronized void restore(Map<String, byte @Nullable []> snapshot) {
        used.clear();
        snapshot.forEach((key, bytes) -> used.put(key, serializer.read(bytes, WHAT)));
    }

    /** What differs from the last commit. */
    synchronized Map<String, byte @Nullable []> changes(Map<String, byte @Nullable []> snapshot) {
        var changes = new TreeMap<String, byte @Nullable []>(snapshot);
        changes.entrySet().removeIf(entry -> Arrays.equals(entry.getValue(), base.get(entry.getKey())));
        return Collections.unmodifiableMap(changes);
    }

    synchronized void committed(Map<String, byte @Nullable []> changes) {
        apply(changes, base);
        apply(changes, committed);
    }

    static void apply(Map<String, byte @Nullable []> changes, Map<String, byte[]> to) {
        changes.forEach((key, value) -> to.compute(key, (same, old) -> value));
    }

    /** Takes up what steps have committed meanwhile. For a view without changes of its own. */
    synchronized void refresh() {
        if (copied) {
            used.clear();
            base.clear();
            base.putAll(committed);
        }
    }

    private synchronized @Nullable Serializable value(String key) {
        if (!used.containsKey(key) && base.containsKey(key)) {
            Serializable value = requireNonNull(serializer.read(base.get(key), WHAT));
            used.put(key, value);
            // Serialising what was read need not give the stored bytes again.
            base.put(key, bytes(key, value));
        }
        return used.get(key);
    }

    private synchronized @Nullable Serializable change(String key, @Nullable Serializable value) {
        Serializable before = value(key);
        used.put(key, value);
        return before;
    }

    private synchronized Map<String, Serializable> all() {
        List.copyOf(base.keySet()).forEach(this::value);
        var all = new HashMap<String, Serializable>();
        used.forEach((key, value) -> all.compute(key, (_, _) -> value));
        return all;
    }

    private byte[] bytes(String key, Serializable value) {
        return serializer.bytes(value, "'" + key + "' in " + WHAT);
    }

    /** As much of a map as {@link ExecutionContext} needs. */
    private final class Values extends AbstractMap<String, Serializable> {
        @Override
        public @Nullable Serializable get(Object key) {
            return value((String) key);
        }

        @Override
        public @Nullable Serializable put(String key, Serializable value) {
            return change(key, requireNonNull(value));
        }

        @Override
        public @Nullable Serializable remove(Object key) {
            return change((String) key, null);
        }

        @Override
        public Set<Entry<String, Serializable>> entrySet() {
            return all().entrySet();
        }
    }
}
