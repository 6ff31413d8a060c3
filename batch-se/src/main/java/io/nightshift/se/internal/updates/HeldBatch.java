package io.nightshift.se.internal.updates;

import io.nightshift.runtime.internal.execution.Reflection;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Stands in for a prepared UPDATE and holds its batch back until it is executed. At the first call that it cannot hold,
 * it hands all over to the plain statement, for good.
 */
final class HeldBatch implements InvocationHandler {
    private final Connection connection;
    private final PreparedStatement plain;
    private final JoinedUpdate update;
    private final List<List<Parameter>> rows = new ArrayList<>();
    private final @Nullable Parameter[] current;
    private boolean holding = true;

    HeldBatch(Connection connection, PreparedStatement plain, JoinedUpdate update) {
        this.connection = connection;
        this.plain = plain;
        this.update = update;
        this.current = new Parameter[update.width()];
    }

    @Override
    public @Nullable Object invoke(Object proxy, Method method, Object @Nullable [] arguments) throws Throwable {
        if (holding) {
            String name = method.getName();
            if (arguments == null ? holds(name) : holds(name, arguments)) {
                return null;
            }
            if (name.equals("executeBatch") && update.execute(connection, rows, plain.getQueryTimeout())) {
                int[] counts = new int[rows.size()];
                Arrays.fill(counts, 1);
                rows.clear();
                return counts;
            }
            if (name.equals("clearBatch") || name.equals("close")) {
                rows.clear();
            } else if (!name.equals("isClosed") && !name.equals("setQueryTimeout")) {
                handOver();
            }
        }
        return Reflection.call(method, plain, arguments);
    }

    @SuppressWarnings("NullAway") // No parameter is null by then.
    private boolean holds(String call) {
        return call.equals("addBatch") && !Arrays.asList(current).contains(null) && rows.add(List.of(current));
    }

    private boolean holds(String setter, Object[] arguments) {
        if (arguments.length < 2 || !(arguments[0] instanceof Integer index) || index < 1 || index > current.length) {
            return false;
        }
        current[index - 1] = Parameter.of(setter, arguments);
        return current[index - 1] != null;
    }

    private void handOver() throws SQLException {
        holding = false;
        for (List<Parameter> row : rows) {
            JoinedUpdate.bind(plain, 0, row);
            plain.addBatch();
        }
        rows.clear();
        plain.clearParameters();
        for (int i = 0; i < current.length; i++) {
            Parameter parameter = current[i];
            if (parameter != null) {
                parameter.setter().set(plain, i + 1);
            }
        }
    }
}
