package io.nightshift.runtime.internal.artifact;

import io.nightshift.runtime.internal.execution.Reflection;
import io.nightshift.runtime.internal.execution.Scope;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Calls an artifact with its own properties in scope, and notes what it throws. Outside a step it also stores the job's context. */
record Watched(Object artifact, Map<String, String> properties) implements InvocationHandler {
    /** A proxy with those of the interfaces that the artifact has. */
    static Object proxy(Object artifact, List<Class<?>> interfaces, Map<String, String> properties) {
        Class<?>[] implemented =
                interfaces.stream().filter(type -> type.isInstance(artifact)).toArray(Class<?>[]::new);
        return Proxy.newProxyInstance(Watched.class.getClassLoader(), implemented, new Watched(artifact, properties));
    }

    @Override
    public @Nullable Object invoke(Object proxy, Method method, Object @Nullable [] arguments) throws Throwable {
        if (method.getDeclaringClass() == Object.class) {
            return Reflection.identity(
                    proxy, method, arguments, artifact.getClass().getName());
        }
        Scope scope = Scope.current();
        scope.use(properties);
        boolean outsideStep = scope.step() == null;
        try {
            if (outsideStep) {
                scope.strand().refreshJobContext();
            }
            Object result = Reflection.call(method, artifact, arguments);
            if (outsideStep) {
                scope.strand().saveJobContext();
            }
            return result;
        } catch (Throwable e) {
            scope.blame(e);
            throw e;
        }
    }
}
