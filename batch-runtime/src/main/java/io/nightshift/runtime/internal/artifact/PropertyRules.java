package io.nightshift.runtime.internal.artifact;

import io.nightshift.spi.CheckedProperties;
import io.nightshift.spi.Names;
import jakarta.batch.api.BatchProperty;
import java.lang.reflect.Field;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;

/** The properties that an artifact with {@link CheckedProperties} takes. */
record PropertyRules(SortedSet<String> names, CheckedProperties.ValueCheck values) {
    static Optional<PropertyRules> of(Class<?> type) {
        return Optional.ofNullable(type.getAnnotation(CheckedProperties.class))
                .or(() ->
                        Optional.ofNullable(type.getPackage()).map(home -> home.getAnnotation(CheckedProperties.class)))
                .map(checked -> new PropertyRules(names(type), check(checked.value())));
    }

    /** Takes a property before substitution. */
    Optional<String> problem(String ref, String name, String value) {
        if (isExpression(name)) {
            return Optional.empty();
        } else if (!names.contains(name)) {
            return Optional.of(ref + " has no property '" + name + "'."
                    + Names.nearest(name, names)
                            .map(near -> " Did you mean '" + near + "'?")
                            .orElse(names.isEmpty() ? "" : " It has " + String.join(", ", names) + "."));
        }
        return value.isEmpty() || isExpression(value) ? Optional.empty() : values.problem(name, value);
    }

    static boolean isExpression(String text) {
        return text.contains("#{");
    }

    private static SortedSet<String> names(Class<?> type) {
        var names = new TreeSet<String>();
        for (Class<?> owner = type; owner != null; owner = owner.getSuperclass()) {
            for (Field field : owner.getDeclaredFields()) {
                BatchProperty property = field.getAnnotation(BatchProperty.class);
                if (property != null) {
                    names.add(property.name().isEmpty() ? field.getName() : property.name());
                }
            }
        }
        return names;
    }

    private static CheckedProperties.ValueCheck check(Class<? extends CheckedProperties.ValueCheck> type) {
        try {
            return type.isInterface()
                    ? (name, value) -> Optional.empty()
                    : type.getConstructor().newInstance();
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(type.getName() + " needs a public constructor without arguments.", e);
        }
    }
}
