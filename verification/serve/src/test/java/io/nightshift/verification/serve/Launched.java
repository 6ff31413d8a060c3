package io.nightshift.verification.serve;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The launcher's jar in a process of its own, with the sample jobs. */
final class Launched implements AutoCloseable {
    private static final Path JAR =
            Path.of("../../batch-launcher/target/nightshift.jar").toAbsolutePath();
    private static final Path APPLICATION = Path.of("target/test-classes").toAbsolutePath();

    final Process process;
    private final Path out;
    private final Path err;

    /** Starts it in the folder, which may hold a {@code nightshift.properties}. */
    Launched(Path folder, Sql database, Map<String, String> environment, String... arguments) throws IOException {
        out = Files.createTempFile(folder, "out", ".txt");
        err = Files.createTempFile(folder, "err", ".txt");
        var command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-jar",
                JAR.toString(),
                "--app",
                APPLICATION.toString(),
                "--db",
                database.url()));
        command.addAll(List.of(arguments));
        var builder = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectOutput(out.toFile())
                .redirectError(err.toFile());
        builder.environment().keySet().removeIf(name -> name.startsWith("NIGHTSHIFT_"));
        builder.environment().putAll(environment);
        process = builder.start();
    }

    /** Its JSON answer, once it has given one. */
    JsonNode answer() throws IOException {
        Night.until(() -> Files.readString(out).endsWith("\n") || !process.isAlive());
        assertThat(Files.readString(out)).as(output()).isNotEmpty().doesNotContain("\"error\"");
        return JsonMapper.shared().readTree(Files.readString(out));
    }

    int exitCode() throws InterruptedException {
        try (this) {
            assertThat(process.waitFor(2, TimeUnit.MINUTES))
                    .as("the process ends")
                    .isTrue();
            return process.exitValue();
        }
    }

    String output() throws IOException {
        return Files.readString(out) + Files.readString(err);
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }
}
