package io.nightshift.runtime.internal.execution;

import jakarta.enterprise.context.spi.Contextual;
import jakarta.enterprise.context.spi.CreationalContext;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentLinkedDeque;
import org.jspecify.annotations.Nullable;

/** The beans that live as long as a job or a step, and are destroyed, newest first, at its end. */
public final class Lifetime {
    private final Map<Contextual<?>, Object> scoped = new HashMap<>();
    private final Deque<Runnable> destroyers = new ConcurrentLinkedDeque<>();

    public void atEnd(Runnable destroyer) {
        destroyers.push(destroyer);
    }

    /** The scoped bean's instance; without a creational context, null if there is none yet. */
    @SuppressWarnings("unchecked") // Each instance was made by the contextual that is its key.
    public synchronized <T> @Nullable T instance(Contextual<T> bean, @Nullable CreationalContext<T> creation) {
        T existing = (T) scoped.get(bean);
        if (existing != null || creation == null) {
            return existing;
        }
        T made = bean.create(creation);
        scoped.put(bean, made);
        atEnd(() -> bean.destroy(made, creation));
        return made;
    }

    public void end() {
        for (Runnable destroyer = destroyers.poll(); destroyer != null; destroyer = destroyers.poll()) {
            try {
                destroyer.run();
            } catch (RuntimeException e) {
                System.getLogger(Lifetime.class.getName())
                        .log(System.Logger.Level.WARNING, "A bean could not be destroyed", e);
            }
        }
    }
}
