package io.nightshift.runtime.internal.artifact;

import static java.util.Objects.requireNonNull;

import jakarta.inject.Named;
import java.util.Collection;
import java.util.Optional;

/** Gives classes that are no beans the names that CDI would. */
public final class NamedClasses {
    private NamedClasses() {}

    /** The first of the classes that is {@code @Named} so. */
    public static Optional<Class<?>> find(Collection<Class<?>> classes, String name) {
        return classes.stream()
                .filter(type ->
                        type.isAnnotationPresent(Named.class) && nameOf(type).equals(name))
                .findFirst();
    }

    private static String nameOf(Class<?> type) {
        String given = requireNonNull(type.getAnnotation(Named.class)).value();
        return given.isEmpty()
                ? Character.toLowerCase(type.getSimpleName().charAt(0))
                        + type.getSimpleName().substring(1)
                : given;
    }
}
