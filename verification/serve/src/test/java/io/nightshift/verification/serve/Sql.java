package io.nightshift.verification.serve;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Collectors;

/** Looks at a database from outside the runtime. */
record Sql(String url) {
    void execute(String... statements) {
        try (Connection connection = DriverManager.getConnection(url);
                Statement statement = connection.createStatement()) {
            for (String sql : statements) {
                statement.execute(sql);
            }
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Each row's values, joined by spaces. The repository's tables need no schema. */
    List<String> rows(String query) {
        try (Connection connection = DriverManager.getConnection(url);
                Statement statement = connection.createStatement()) {
            if (isPostgres()) {
                statement.execute("set search_path = public, nightshift");
            }
            var rows = new ArrayList<String>();
            try (ResultSet result = statement.executeQuery(query)) {
                while (result.next()) {
                    var row = new StringJoiner(" ");
                    for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
                        row.add(result.getString(column));
                    }
                    rows.add(row.toString());
                }
            }
            return rows;
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    long count(String from) {
        return Long.parseLong(rows("select count(*) from " + from).get(0));
    }

    /** All that the repository holds, as text. */
    String repository() {
        return rows(
                        isPostgres()
                                ? "select tablename from pg_tables where schemaname = 'nightshift'"
                                : "select name from sqlite_master where type = 'table' and name like 'batch%'")
                .stream()
                .flatMap(table -> rows("select * from " + table).stream())
                .collect(Collectors.joining("\n"));
    }

    private boolean isPostgres() {
        return url.startsWith("jdbc:postgresql:");
    }
}
