package io.nightshift.runtime.internal.execution;

import java.util.ArrayList;
import java.util.List;

/** A step's listeners, for the calls that Nightshift makes itself. */
public final class Listeners {
    private final List<Object> all = new ArrayList<>();

    public void add(Object listener) {
        all.add(listener);
    }

    public <T> List<T> of(Class<T> kind) {
        return all.stream().filter(kind::isInstance).map(kind::cast).toList();
    }
}
