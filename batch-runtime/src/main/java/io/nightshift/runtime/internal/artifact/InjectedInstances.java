package io.nightshift.runtime.internal.artifact;

import io.nightshift.runtime.internal.cdi.BatchProducers;
import io.nightshift.runtime.internal.execution.Lifetime;
import jakarta.batch.api.BatchProperty;
import jakarta.enterprise.context.spi.CreationalContext;
import jakarta.enterprise.inject.spi.BeanManager;
import jakarta.enterprise.inject.spi.InjectionPoint;
import jakarta.enterprise.inject.spi.InjectionTarget;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Makes injected instances of a class that is no bean. As the standard asks, an unset property leaves a field's default. */
final class InjectedInstances<T> {
    private final BeanManager beans;
    private final InjectionTarget<T> target;
    private final List<Field> propertyFields = new ArrayList<>();

    InjectedInstances(BeanManager beans, Class<T> type) {
        this.beans = beans;
        this.target =
                beans.getInjectionTargetFactory(beans.createAnnotatedType(type)).createInjectionTarget(null);
        for (InjectionPoint point : target.getInjectionPoints()) {
            if (point.getMember() instanceof Field field && field.isAnnotationPresent(BatchProperty.class)) {
                field.setAccessible(true);
                propertyFields.add(field);
            }
        }
    }

    T create(Lifetime lifetime) {
        CreationalContext<T> creation = beans.createCreationalContext(null);
        T instance = target.produce(creation);
        try {
            var defaults = new HashMap<Field, Object>();
            for (Field field : propertyFields) {
                if (BatchProducers.value(field) == null) {
                    defaults.put(field, field.get(instance));
                }
            }
            target.inject(instance, creation);
            for (Map.Entry<Field, Object> unset : defaults.entrySet()) {
                unset.getKey().set(instance, unset.getValue());
            }
        } catch (IllegalAccessException e) {
            throw new IllegalStateException(e);
        }
        target.postConstruct(instance);
        lifetime.atEnd(() -> {
            target.preDestroy(instance);
            target.dispose(instance);
            creation.release();
        });
        return instance;
    }
}
