package io.nightshift.verification.process;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.junit.jupiter.api.Assumptions;

/** A file system of its own that a test can fill. Mounting it needs root. */
record SmallDisk(Path root) implements AutoCloseable {
    static SmallDisk mount(Path directory) throws IOException, InterruptedException {
        boolean mounted = run(
                "mount",
                "-t",
                "tmpfs",
                "-o",
                "size=192m",
                "tmpfs",
                Files.createDirectories(directory).toString());
        assertThat(mounted || !"true".equals(System.getenv("CI")))
                .as("CI can mount a tmpfs")
                .isTrue();
        Assumptions.assumeTrue(mounted, "mount is not allowed to this user");
        return new SmallDisk(directory);
    }

    /** Takes whatever space is free. */
    void fill() {
        try (OutputStream ballast =
                Files.newOutputStream(root.resolve("ballast"), StandardOpenOption.CREATE, StandardOpenOption.APPEND)) {
            byte[] block = new byte[1 << 20];
            while (true) {
                ballast.write(block);
            }
        } catch (IOException full) {
            assertThat(full).hasMessageContaining("No space left");
        }
    }

    void free() throws IOException {
        Files.delete(root.resolve("ballast"));
    }

    @Override
    public void close() throws IOException {
        run("umount", "--lazy", root.toString());
    }

    private static boolean run(String... command) throws IOException {
        return new ProcessBuilder(command)
                        .redirectErrorStream(true)
                        .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                        .start()
                        .onExit()
                        .join()
                        .exitValue()
                == 0;
    }
}
