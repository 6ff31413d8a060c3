package io.nightshift.runtime.internal.execution;

import static java.util.Objects.requireNonNull;

import io.nightshift.context.ExecutionContext;
import java.io.Serializable;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** One step's, or one strand's, copy of the job's context. Only the keys that it changes are written back. */
public final class JobContextView {
    private static final String WHAT = "the job's context";

    private final Map<String, byte[]> committed;
    private final Serializer serializer;
    private final Map<String, Serializable> values = new ConcurrentHashMap<>();
    private @Nullable Map<String, byte[]> base;

    /** @param committed shared by the execution's threads */
    JobContextView(Map<String, byte[]> committed, Serializer serializer) {
        this.committed = committed;
        this.serializer = serializer;
    }

    public synchronized ExecutionContext context() {
        if (base == null) {
            load(committed);
            // Serialising what was read need not give the stored bytes again.
            base = image();
        }
        return new ExecutionContext(values);
    }

    /** The values, serialised; null while nobody has looked at them. */
    synchronized @Nullable Map<String, byte[]> snapshot() {
        return base == null ? null : image();
    }

    synchronized void restore(@Nullable Map<String, byte[]> snapshot) {
        Map<String, byte[]> wanted = snapshot == null ? base : snapshot;
        if (wanted != null) {
            load(wanted);
        }
    }

    /** What differs from the last commit; a null value stands for a removed key. */
    synchronized Map<String, byte @Nullable []> changes(@Nullable Map<String, byte[]> snapshot) {
        if (base == null || snapshot == null) {
            return Map.of();
        }
        var changes = new TreeMap<String, byte @Nullable []>();
        for (String key : base.keySet()) {
            changes.put(key, null);
        }
        for (Map.Entry<String, byte[]> entry : snapshot.entrySet()) {
            if (Arrays.equals(entry.getValue(), base.get(entry.getKey()))) {
                changes.remove(entry.getKey());
            } else {
                changes.put(entry.getKey(), entry.getValue());
            }
        }
        return Collections.unmodifiableMap(changes);
    }

    synchronized void committed(Map<String, byte @Nullable []> changes) {
        if (base != null) {
            apply(changes, base);
            apply(changes, committed);
        }
    }

    static void apply(Map<String, byte @Nullable []> changes, Map<String, byte[]> to) {
        changes.forEach((key, value) -> to.compute(key, (same, old) -> value));
    }

    /** Takes up what steps have committed meanwhile. For a view without changes of its own. */
    synchronized void refresh() {
        if (base != null) {
            load(committed);
            base = image();
        }
    }

    private void load(Map<String, byte[]> stored) {
        values.clear();
        stored.forEach((key, bytes) -> values.put(key, requireNonNull(serializer.read(bytes, WHAT))));
    }

    private Map<String, byte[]> image() {
        var image = new HashMap<String, byte[]>();
        values.forEach((key, value) -> image.put(key, serializer.bytes(value, "'" + key + "' in " + WHAT)));
        return image;
    }
}
