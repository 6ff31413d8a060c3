package io.nightshift.launcher;

import io.nightshift.launcher.internal.command.StopRequest;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.util.List;

/**
 * Turns SIGTERM, SIGINT and SIGHUP into a {@link StopRequest}.
 *
 * <p>A shutdown hook would not do: it runs beside the libraries' hooks, makes those that still want to register one
 * fail, and cannot choose the exit code. {@code sun.misc.Signal} is the JDK's supported way, and is reached by
 * reflection because the compiler's warning about it cannot be suppressed.
 */
final class StopSignals {
    private StopSignals() {}

    static StopRequest install() {
        var request = new StopRequest();
        try {
            Class<?> signal = Class.forName("sun.misc.Signal");
            Class<?> handlerType = Class.forName("sun.misc.SignalHandler");
            var number = signal.getMethod("getNumber");
            InvocationHandler onSignal = (proxy, method, args) -> {
                if (method.getDeclaringClass() == Object.class) {
                    return method.invoke(request, args);
                }
                request.signal((int) number.invoke(args[0]));
                return null;
            };
            Object handler =
                    Proxy.newProxyInstance(StopSignals.class.getClassLoader(), new Class<?>[] {handlerType}, onSignal);
            for (String name : List.of("TERM", "INT", "HUP")) {
                signal.getMethod("handle", signal, handlerType)
                        .invoke(null, signal.getConstructor(String.class).newInstance(name), handler);
            }
        } catch (ReflectiveOperationException unavailable) {
            // Windows has no SIGHUP, and -Xrs keeps all three. Such a signal ends the process, which is always safe.
        }
        return request;
    }
}
