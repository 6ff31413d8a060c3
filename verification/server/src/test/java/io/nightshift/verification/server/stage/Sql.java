package io.nightshift.verification.server.stage;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;

/** SQL for tests, inside the server and outside. */
public record Sql(Callable<Connection> connections) {
    public void execute(String sql) throws Exception {
        try (Connection connection = connections.call();
                Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    /** The first column, as text. */
    public List<String> column(String query) throws Exception {
        try (Connection connection = connections.call();
                Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery(query)) {
            var values = new ArrayList<String>();
            while (rows.next()) {
                values.add(rows.getString(1));
            }
            return values;
        }
    }

    public long number(String query) throws Exception {
        return Long.parseLong(column(query).get(0));
    }
}
