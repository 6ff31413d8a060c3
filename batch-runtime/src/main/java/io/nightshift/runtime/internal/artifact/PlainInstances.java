package io.nightshift.runtime.internal.artifact;

import io.nightshift.runtime.internal.cdi.BatchProducers;
import jakarta.batch.api.BatchProperty;
import jakarta.enterprise.inject.CreationException;
import jakarta.inject.Inject;
import java.lang.annotation.Annotation;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Makes instances of a class that needs nothing from CDI but text properties, so that no container need be started. */
record PlainInstances(Constructor<?> constructor, List<Field> properties) {
    /** Empty if the class asks for anything else: another injection, a callback or an interceptor. */
    static Optional<PlainInstances> of(Class<?> type) {
        Constructor<?>[] constructors = type.getDeclaredConstructors();
        Constructor<?> plain = null;
        for (Constructor<?> constructor : constructors) {
            plain = constructor.getParameterCount() == 0 ? constructor : plain;
        }
        if (plain == null
                || Modifier.isAbstract(type.getModifiers())
                || jakartaAnnotations(constructors) > 0
                || !plain.trySetAccessible()) {
            return Optional.empty();
        }
        var properties = new ArrayList<Field>();
        for (Class<?> level = type; level != null && level != Object.class; level = level.getSuperclass()) {
            if (jakartaAnnotations(level) + jakartaAnnotations(level.getDeclaredMethods()) > 0) {
                return Optional.empty();
            }
            for (Field field : level.getDeclaredFields()) {
                if (isTextProperty(field) && field.trySetAccessible()) {
                    properties.add(field);
                } else if (jakartaAnnotations(field) > 0) {
                    return Optional.empty();
                }
            }
        }
        return Optional.of(new PlainInstances(plain, properties));
    }

    private static boolean isTextProperty(Field field) {
        return field.getType() == String.class
                && (field.getModifiers() & (Modifier.STATIC | Modifier.FINAL)) == 0
                && field.isAnnotationPresent(Inject.class)
                && field.isAnnotationPresent(BatchProperty.class)
                && field.getDeclaredAnnotations().length == 2;
    }

    private static int jakartaAnnotations(AnnotatedElement... elements) {
        int count = 0;
        for (AnnotatedElement element : elements) {
            for (Annotation annotation : element.getDeclaredAnnotations()) {
                count += annotation.annotationType().getName().startsWith("jakarta.") ? 1 : 0;
            }
        }
        return count;
    }

    Object create() {
        try {
            Object instance = constructor.newInstance();
            for (Field field : properties) {
                String value = BatchProducers.value(field);
                if (value != null) {
                    field.set(instance, value);
                }
            }
            return instance;
        } catch (ReflectiveOperationException e) {
            throw e.getCause() instanceof RuntimeException thrown
                    ? thrown
                    : new CreationException(e.getCause() == null ? e : e.getCause());
        }
    }
}
