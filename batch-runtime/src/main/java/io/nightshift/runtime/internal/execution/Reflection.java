package io.nightshift.runtime.internal.execution;

import static java.util.Objects.requireNonNullElse;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import org.jspecify.annotations.Nullable;

/** The two things that every proxy here does. */
public final class Reflection {
    private Reflection() {}

    /** Calls the method, and throws what it throws. */
    public static @Nullable Object call(Method method, Object target, Object @Nullable [] arguments) throws Throwable {
        try {
            return method.invoke(target, arguments);
        } catch (InvocationTargetException e) {
            throw requireNonNullElse(e.getCause(), e);
        }
    }

    /** Answers {@code equals}, {@code hashCode} and {@code toString} for the proxy itself. */
    @SuppressWarnings("ReferenceEquality")
    public static Object identity(Object proxy, Method method, Object @Nullable [] arguments, String description) {
        return switch (method.getName()) {
            case "equals" -> arguments != null && proxy == arguments[0];
            case "hashCode" -> System.identityHashCode(proxy);
            default -> description;
        };
    }
}
