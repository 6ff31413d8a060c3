package io.nightshift.survey;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import org.awaitility.Awaitility;

/** A process whose output goes to files. It ends with this JVM at the latest. */
final class Child implements AutoCloseable {
    static final Duration PATIENCE = Duration.ofMinutes(5);

    private final Path out;
    private final Path err;
    private final Process process;
    private final Thread killer;

    Child(Path directory, List<String> command) throws IOException {
        out = Files.createTempFile(directory, "out", ".txt");
        err = Files.createTempFile(directory, "err", ".txt");
        var builder = new ProcessBuilder(command).directory(directory.toFile());
        // The caller's settings may name real databases.
        builder.environment().keySet().removeIf(name -> name.startsWith("NIGHTSHIFT_"));
        builder.environment().put("NIGHTSHIFT_CDS", "wait");
        process =
                builder.redirectOutput(out.toFile()).redirectError(err.toFile()).start();
        killer = new Thread(process::destroyForcibly);
        Runtime.getRuntime().addShutdownHook(killer);
    }

    static void await(Callable<Boolean> condition) {
        Awaitility.await()
                .pollInSameThread()
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(10))
                .atMost(PATIENCE)
                .until(condition);
    }

    /** Its standard output, once that holds the text. */
    String says(String text) throws IOException {
        await(() -> !process.isAlive() || Files.readString(out).contains(text));
        require(process.isAlive(), "has ended");
        return Files.readString(out);
    }

    /** Its standard output, once it has exited with 0. */
    String succeeds() throws IOException, InterruptedException {
        require(process.waitFor(PATIENCE), "has not ended");
        require(process.exitValue() == 0, "exited with " + process.exitValue());
        return Files.readString(out);
    }

    private void require(boolean condition, String otherwise) throws IOException {
        if (!condition) {
            throw new AssertionError("The process " + otherwise + ": " + Files.readString(out) + Files.readString(err));
        }
    }

    @Override
    public void close() {
        process.destroy();
        process.onExit().join();
        Runtime.getRuntime().removeShutdownHook(killer);
    }
}
