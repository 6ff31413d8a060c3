package io.nightshift.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class PostgresClusterTest {

    @ParameterizedTest
    @EnumSource
    void eachUrlIsAnEmptyDatabase(Database database) throws SQLException {
        String first = database.newUrl();
        execute(first, "create table marker as select 7 as n");

        assertThat(query(first, "select n from marker")).isEqualTo("7");
        assertThatThrownBy(() -> query(database.newUrl(), "select n from marker"))
                .hasMessageContaining("marker");
    }

    @Test
    void theSharedClusterIsOnLoopbackWithoutFsync() throws SQLException {
        String url = PostgresCluster.shared().newDatabase();

        assertThat(query(url, "show listen_addresses")).isEqualTo("127.0.0.1");
        assertThat(query(url, "show fsync")).isEqualTo("off");
    }

    @Test
    void keepsItsPortAndDataOverStopsAndLeavesNothingBehind() throws SQLException {
        var cluster = PostgresCluster.createDurable();
        String url = cluster.newDatabase();
        try (cluster) {
            assertThat(query(url, "show fsync")).isEqualTo("on");
            execute(url, "create table marker as select 7 as n");

            cluster.restartImmediately();
            assertThat(query(url, "select n from marker")).isEqualTo("7");

            Path pidFile = cluster.directory().resolve("data/postmaster.pid");
            assertThat(pidFile).exists();
            cluster.stop();
            assertThat(pidFile).doesNotExist();
            cluster.start();
            assertThat(query(url, "select n from marker")).isEqualTo("7");
        }
        assertThat(cluster.directory()).doesNotExist();
    }

    private static void execute(String url, String sql) throws SQLException {
        try (var connection = DriverManager.getConnection(url);
                var statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    private static String query(String url, String sql) throws SQLException {
        try (var connection = DriverManager.getConnection(url);
                var statement = connection.createStatement();
                var rows = statement.executeQuery(sql)) {
            rows.next();
            return rows.getString(1);
        }
    }
}
