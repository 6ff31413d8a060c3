package io.nightshift.launcher;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.nightshift.launcher.internal.command.Commands;
import io.nightshift.launcher.internal.command.StopRequest;
import io.nightshift.launcher.internal.output.Terminal;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;

/** A user's directory, with a SQLite repository and the example application. */
final class Workspace {
    static final Path JAR = Path.of("target/nightshift.jar").toAbsolutePath();
    private static final Path TEST_CLASSES = Path.of("target/test-classes");

    final Path directory;

    Workspace(Path directory) throws IOException {
        this.directory = directory.toRealPath();
        copy(TEST_CLASSES.resolve("app"), path("app"));
        copy(TEST_CLASSES.resolve("example"), path("app/example"));
    }

    Path path(String name) {
        return directory.resolve(name);
    }

    Path write(String name, String content) throws IOException {
        Files.createDirectories(path(name).getParent());
        return Files.writeString(path(name), content);
    }

    String database() {
        return "jdbc:sqlite:" + path("nightshift.db");
    }

    /** The parameter that lets files here steer the job {@code count}. */
    String switches() {
        return "switches=" + directory;
    }

    /** Runs a command in this JVM, on this workspace. */
    Outcome run(String... arguments) {
        return run(new StopRequest(), arguments);
    }

    Outcome run(StopRequest stopRequest, String... arguments) {
        var all =
                new ArrayList<>(List.of("--db", database(), "--app", path("app").toString()));
        all.addAll(List.of(arguments));
        return execute(stopRequest, all.toArray(String[]::new));
    }

    /** Runs exactly these arguments in this JVM. */
    static Outcome execute(StopRequest stopRequest, String... arguments) {
        var out = new ByteArrayOutputStream();
        var err = new ByteArrayOutputStream();
        var systemOut = System.out;
        var systemErr = System.err;
        try {
            int exitCode = Commands.execute(new Terminal(out, err, false), stopRequest, arguments);
            return new Outcome(exitCode, out.toString(UTF_8), err.toString(UTF_8));
        } finally {
            System.setOut(systemOut);
            System.setErr(systemErr);
        }
    }

    /** The built jar, to run here with the default database. */
    ProcessBuilder jarProcess(String... arguments) {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        var process = process(java, "-XX:TieredStopAtLevel=1", "-jar", JAR.toString(), "--app", "app");
        process.command().addAll(List.of(arguments));
        return process;
    }

    ProcessBuilder process(String... command) {
        var process = new ProcessBuilder(command).directory(directory.toFile());
        process.environment().keySet().removeIf(name -> name.startsWith("NIGHTSHIFT_"));
        return process;
    }

    List<String> column(String query) throws SQLException {
        try (var connection = DriverManager.getConnection(database());
                var statement = connection.createStatement();
                var rows = statement.executeQuery(query)) {
            var values = new ArrayList<String>();
            while (rows.next()) {
                values.add(rows.getString(1));
            }
            return values;
        }
    }

    void update(String sql) throws SQLException {
        try (var connection = DriverManager.getConnection(database());
                var statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    void assertNumbersStoredUpTo(long last) throws SQLException {
        assertThat(column("select n from number order by n"))
                .isEqualTo(
                        LongStream.rangeClosed(1, last).mapToObj(Long::toString).toList());
    }

    private static void copy(Path from, Path to) throws IOException {
        try (var files = Files.walk(from)) {
            for (Path file : files.toList()) {
                Files.copy(file, to.resolve(from.relativize(file)));
            }
        }
    }
}
