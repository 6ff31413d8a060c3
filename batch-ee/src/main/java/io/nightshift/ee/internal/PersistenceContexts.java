package io.nightshift.ee.internal;

import static java.util.Objects.requireNonNull;

import jakarta.enterprise.context.spi.CreationalContext;
import jakarta.enterprise.inject.spi.InjectionPoint;
import jakarta.enterprise.inject.spi.InjectionTarget;
import jakarta.enterprise.inject.spi.Producer;
import jakarta.persistence.EntityManager;
import jakarta.persistence.PersistenceContext;
import jakarta.persistence.PersistenceContextType;
import jakarta.persistence.SynchronizationType;
import java.lang.reflect.Field;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The server's transaction-scoped entity managers, as they are injected. A step flushes them with each write, so that a
 * refused entity fails its own item, and clears them when it undoes one. Any handle on a unit reaches the thread's
 * persistence context, so the first is kept.
 */
final class PersistenceContexts {
    private static final Map<String, EntityManager> BY_UNIT = new ConcurrentHashMap<>();

    private PersistenceContexts() {}

    static Collection<EntityManager> all() {
        return BY_UNIT.values();
    }

    static List<Field> fieldsOf(Class<?> type) {
        return Stream.<Class<?>>iterate(type, Objects::nonNull, Class::getSuperclass)
                .flatMap(level -> Stream.of(level.getDeclaredFields()))
                .filter(field -> field.isAnnotationPresent(PersistenceContext.class))
                .toList();
    }

    static void noteFields(Object injected, List<Field> fields) {
        for (Field field : fields) {
            try {
                field.setAccessible(true);
                note(requireNonNull(field.getAnnotation(PersistenceContext.class)), field.get(injected));
            } catch (IllegalAccessException e) {
                throw new IllegalStateException(e);
            }
        }
    }

    static void note(PersistenceContext declared, @Nullable Object value) {
        if (declared.type() == PersistenceContextType.TRANSACTION
                && declared.synchronization() == SynchronizationType.SYNCHRONIZED
                && value instanceof EntityManager manager) {
            BY_UNIT.putIfAbsent(declared.unitName(), manager);
        }
    }

    /** Notes what a producer field yields. */
    static class Produced<T> implements Producer<T> {
        private final Producer<T> producer;
        private final @Nullable PersistenceContext declared;

        Produced(Producer<T> producer, @Nullable PersistenceContext declared) {
            this.producer = producer;
            this.declared = declared;
        }

        @Override
        public T produce(CreationalContext<T> creation) {
            T value = producer.produce(creation);
            if (declared != null) {
                note(declared, value);
            }
            return value;
        }

        @Override
        public void dispose(T instance) {
            producer.dispose(instance);
        }

        @Override
        public Set<InjectionPoint> getInjectionPoints() {
            return producer.getInjectionPoints();
        }
    }

    /** Notes what a bean's fields are given. */
    static final class Injected<T> extends Produced<T> implements InjectionTarget<T> {
        private final InjectionTarget<T> target;
        private final List<Field> fields;

        Injected(InjectionTarget<T> target, List<Field> fields) {
            super(target, null);
            this.target = target;
            this.fields = fields;
        }

        @Override
        public void inject(T instance, CreationalContext<T> creation) {
            target.inject(instance, creation);
            noteFields(instance, fields);
        }

        @Override
        public void postConstruct(T instance) {
            target.postConstruct(instance);
        }

        @Override
        public void preDestroy(T instance) {
            target.preDestroy(instance);
        }
    }
}
