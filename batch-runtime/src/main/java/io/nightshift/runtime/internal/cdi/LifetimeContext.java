package io.nightshift.runtime.internal.cdi;

import io.nightshift.runtime.internal.execution.Lifetime;
import io.nightshift.runtime.internal.execution.Scope;
import jakarta.enterprise.context.ContextNotActiveException;
import jakarta.enterprise.context.spi.Context;
import jakarta.enterprise.context.spi.Contextual;
import jakarta.enterprise.context.spi.CreationalContext;
import java.lang.annotation.Annotation;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A CDI scope whose beans live as long as the calling thread's job or step. */
record LifetimeContext(Class<? extends Annotation> annotation, Function<Scope, @Nullable Lifetime> lifetimeOf)
        implements Context {
    @Override
    public Class<? extends Annotation> getScope() {
        return annotation;
    }

    @Override
    public <T> @Nullable T get(Contextual<T> bean, @Nullable CreationalContext<T> creation) {
        Lifetime lifetime = lifetime();
        if (lifetime == null) {
            throw new ContextNotActiveException(annotation.getSimpleName());
        }
        return lifetime.instance(bean, creation);
    }

    @Override
    public <T> @Nullable T get(Contextual<T> bean) {
        return get(bean, null);
    }

    @Override
    public boolean isActive() {
        return lifetime() != null;
    }

    private @Nullable Lifetime lifetime() {
        Scope scope = Scope.find();
        return scope == null ? null : lifetimeOf.apply(scope);
    }
}
