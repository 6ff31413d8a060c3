package io.nightshift.jobs.internal.mapping;

import io.nightshift.NightshiftException;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The properties of a record or bean. A bean's are its fields, reached through getters and setters where it has them. */
final class Shape {
    private static final ClassValue<Shape> SHAPES = new ClassValue<>() {
        @Override
        protected Shape computeValue(Class<?> type) {
            return new Shape(type);
        }
    };

    record Property(
            Field field, @Nullable Method getter, @Nullable Method setter) {
        String name() {
            return field.getName();
        }

        Type type() {
            return field.getGenericType();
        }

        boolean isPrimitive() {
            return field.getType().isPrimitive();
        }
    }

    private final Class<?> type;
    private final List<Property> properties = new ArrayList<>();
    private final Header header;
    private final @Nullable Constructor<?> constructor;

    private Shape(Class<?> type) {
        this.type = type;
        if (!isStructure(type)) {
            throw new NightshiftException(
                    "Items of " + type.getName() + " have no fields. Use a record, a bean or a map.");
        }
        collect(type);
        header = new Header(properties.stream().map(Property::name).toList());
        Class<?>[] arguments = type.isRecord()
                ? properties.stream()
                        .map(property -> property.field().getType())
                        .toArray(Class<?>[]::new)
                : new Class<?>[0];
        constructor = Arrays.stream(type.getDeclaredConstructors())
                .filter(candidate -> Arrays.equals(candidate.getParameterTypes(), arguments))
                .findFirst()
                .map(Shape::accessible)
                .orElse(null);
    }

    static Shape of(Class<?> type) {
        return SHAPES.get(type);
    }

    /** Whether the class is an application's record or bean, rather than a single value. */
    static boolean isStructure(Class<?> type) {
        String name = type.getName();
        return !type.isPrimitive()
                && !type.isArray()
                && !type.isInterface()
                && !Enum.class.isAssignableFrom(type)
                && type != JsonText.class
                && !name.startsWith("java.")
                && !name.startsWith("org.bson.");
    }

    List<Property> properties() {
        return properties;
    }

    Header header() {
        return header;
    }

    Row toRow(Object item) {
        @Nullable Object[] values = new Object[properties.size()];
        try {
            for (int i = 0; i < values.length; i++) {
                Property property = properties.get(i);
                Method getter = property.getter();
                Object value =
                        getter != null ? getter.invoke(item) : property.field().get(item);
                values[i] = value != null && value.getClass().isArray() && !(value instanceof byte[])
                        ? IntStream.range(0, Array.getLength(value))
                                .mapToObj(index -> Array.get(value, index))
                                .toList()
                        : value;
            }
        } catch (ReflectiveOperationException e) {
            throw new NightshiftException("Cannot read a property of " + type.getName() + ": " + e.getCause(), e);
        }
        return new Row(header, values, null);
    }

    /**
     * @param sources for each property, a negative number if a bean is to keep its own value
     * @throws InvocationTargetException if the class refuses a value
     */
    Object create(@Nullable Object[] values, int[] sources) throws ReflectiveOperationException {
        if (constructor == null) {
            throw new NightshiftException(
                    type.getName() + " needs a constructor without arguments, or to be a record.");
        } else if (type.isRecord()) {
            return constructor.newInstance(values);
        }
        Object bean = constructor.newInstance();
        for (int i = 0; i < values.length; i++) {
            Property property = properties.get(i);
            Method setter = property.setter();
            if (sources[i] >= 0 && setter != null) {
                setter.invoke(bean, values[i]);
            } else if (sources[i] >= 0) {
                property.field().set(bean, values[i]);
            }
        }
        return bean;
    }

    private void collect(Class<?> owner) {
        if (isStructure(owner.getSuperclass())) {
            collect(owner.getSuperclass());
        }
        for (Field field : owner.getDeclaredFields()) {
            String name = field.getName();
            if ((field.getModifiers() & (Modifier.STATIC | Modifier.TRANSIENT)) == 0 && !name.contains("$")) {
                String suffix = Character.toUpperCase(name.charAt(0)) + name.substring(1);
                properties.add(new Property(
                        accessible(field),
                        method(type.isRecord() ? name : "get" + suffix),
                        method("set" + suffix, field.getType())));
            }
        }
    }

    private @Nullable Method method(String name, Class<?>... parameters) {
        try {
            Method method = type.getMethod(name, parameters);
            return method.getReturnType() == Optional.class ? null : accessible(method);
        } catch (NoSuchMethodException e) {
            return null;
        }
    }

    private static <T extends AccessibleObject> T accessible(T member) {
        member.setAccessible(true);
        return member;
    }
}
