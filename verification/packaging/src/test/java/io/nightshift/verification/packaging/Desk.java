package io.nightshift.verification.packaging;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** A user's directory outside the checkout, with the sample file, in which commands run on one JDK. */
final class Desk {
    record Output(String out, String err) {}

    static final String MEMBERS = "12";

    final Path directory;
    final Map<String, String> environment = new HashMap<>();

    Desk(Path directory, Jdk jdk) throws IOException {
        this.directory = Files.createDirectories(directory).toRealPath();
        Files.copy(Build.THIS.root().resolve("samples/members.csv"), path("members.csv"));
        environment.put("JAVA_HOME", jdk.home().toString());
        environment.put("XDG_CACHE_HOME", path("my cache").toString());
    }

    Path path(String name) {
        return directory.resolve(name);
    }

    /** Runs a command, which must exit with this code. */
    Output run(int exitCode, Object... command) throws IOException, InterruptedException {
        Path out = Files.createTempFile(directory, "out", ".txt");
        Path err = Files.createTempFile(directory, "err", ".txt");
        var builder = new ProcessBuilder(
                        Stream.of(command).map(Object::toString).toList())
                .directory(directory.toFile())
                .redirectOutput(out.toFile())
                .redirectError(err.toFile());
        builder.environment().keySet().removeIf(name -> name.startsWith("NIGHTSHIFT_"));
        builder.environment().putAll(environment);
        Process process = builder.start();
        try {
            assertThat(process.waitFor(20, TimeUnit.MINUTES))
                    .as("%s ends", builder.command())
                    .isTrue();
        } finally {
            process.destroyForcibly();
        }
        var output = new Output(Files.readString(out), Files.readString(err));
        assertThat(process.exitValue()).as("%s%n%s", builder.command(), output).isEqualTo(exitCode);
        return output;
    }

    /** Imports the sample file with this launcher, and checks the table and that nothing warned. */
    Output importMembers(Object... launcher) throws IOException, InterruptedException, SQLException {
        var command = new ArrayList<>(List.of(launcher));
        command.addAll(List.of("run", "import-csv", "input=members.csv", "table=member", "create=true"));
        Output output = run(0, command.toArray());
        assertThat(output.out()).contains("COMPLETED");
        assertThat(output.out() + output.err()).doesNotContainIgnoringCase("warn");
        assertThat(sql("select count(*) from member")).isEqualTo(MEMBERS);
        return output;
    }

    String database() {
        return "jdbc:sqlite:" + path("nightshift.db");
    }

    /** Executes a statement, and gives the first value of its result, if it has one. */
    String sql(String sql) throws SQLException {
        try (var connection = DriverManager.getConnection(database());
                var statement = connection.createStatement()) {
            if (!statement.execute(sql)) {
                return "";
            }
            var rows = statement.getResultSet();
            return rows.next() ? rows.getString(1) : "";
        }
    }

    static List<Path> find(Path directory, String ending) throws IOException {
        try (var files = Files.walk(directory)) {
            return files.filter(file -> file.toString().endsWith(ending)).toList();
        }
    }
}
