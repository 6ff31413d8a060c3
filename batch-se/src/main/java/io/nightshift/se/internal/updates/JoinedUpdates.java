package io.nightshift.se.internal.updates;

import io.nightshift.runtime.internal.execution.Reflection;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import javax.sql.DataSource;

/** Picks out, among the statements that are prepared through a data source, those whose batches can be joined. */
public final class JoinedUpdates {
    /** Entities with {@code @DynamicUpdate} can make any number of statements. */
    private static final int MOST_REMEMBERED = 1000;

    private final Map<String, Optional<JoinedUpdate>> updates = new ConcurrentHashMap<>();

    private JoinedUpdates() {}

    public static DataSource over(DataSource postgres) {
        var joined = new JoinedUpdates();
        return proxy(DataSource.class, (_, method, arguments) -> {
            Object result = Reflection.call(method, postgres, arguments);
            return result instanceof Connection connection ? joined.over(connection) : result;
        });
    }

    private Connection over(Connection connection) {
        return proxy(Connection.class, (_, method, arguments) -> {
            Object result = Reflection.call(method, connection, arguments);
            if (method.getName().equals("prepareStatement")
                    && result instanceof PreparedStatement plain
                    && arguments.length == 1
                    && arguments[0] instanceof String sql
                    && sql.startsWith("update ")) {
                if (updates.size() > MOST_REMEMBERED) {
                    updates.clear();
                }
                return updates.computeIfAbsent(sql, JoinedUpdate::of)
                        .map(update -> proxy(PreparedStatement.class, new HeldBatch(connection, plain, update)))
                        .orElse(plain);
            }
            return result;
        });
    }

    private static <T> T proxy(Class<T> type, InvocationHandler handler) {
        return type.cast(Proxy.newProxyInstance(
                JoinedUpdates.class.getClassLoader(),
                new Class<?>[] {type},
                (proxy, method, arguments) -> method.getDeclaringClass() == Object.class
                        ? Reflection.identity(proxy, method, arguments, "a " + type.getSimpleName() + " for entities")
                        : handler.invoke(proxy, method, arguments)));
    }
}
