package io.nightshift.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;

/** A real process, with its output in files. */
final class Child implements AutoCloseable {
    private final Process process;
    private final Path out;
    private final Path err;

    Child(ProcessBuilder builder, Path logs) throws IOException {
        out = Files.createTempFile(logs, "out", ".txt");
        err = Files.createTempFile(logs, "err", ".txt");
        process =
                builder.redirectOutput(out.toFile()).redirectError(err.toFile()).start();
    }

    long pid() {
        return process.pid();
    }

    /** Sends SIGTERM. */
    void terminate() {
        process.destroy();
    }

    Outcome outcome() throws IOException, InterruptedException {
        try (this) {
            assertThat(process.waitFor(3, TimeUnit.MINUTES))
                    .as("the process ends")
                    .isTrue();
            return new Outcome(process.exitValue(), Files.readString(out), Files.readString(err));
        }
    }

    @Override
    public void close() {
        process.destroyForcibly();
    }
}
