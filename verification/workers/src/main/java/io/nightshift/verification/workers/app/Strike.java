package io.nightshift.verification.workers.app;

import io.nightshift.parameter.JobParameters;
import jakarta.transaction.Synchronization;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Optional;

/**
 * Strikes its own process at a commit. {@code freeze} and {@code halt-before} come after the checkpoint's UPDATE, with
 * its lock held; {@code halt-after} comes straight after the commit.
 */
record Strike(String kind) implements Synchronization {
    private static final int HALTED = 99;

    /** With the parameter {@code once}, only for the process that creates that file. */
    static Optional<Strike> due(JobParameters parameters) {
        try {
            return !parameters.has("once")
                            || parameters.getPath("once").toFile().createNewFile()
                    ? Optional.of(new Strike(parameters.getString("strike")))
                    : Optional.empty();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void beforeCompletion() {
        if (kind.equals("halt-before")) {
            Runtime.getRuntime().halt(HALTED);
        } else if (kind.equals("freeze")) {
            try {
                new ProcessBuilder(
                                "sh",
                                "-c",
                                "kill -STOP " + ProcessHandle.current().pid())
                        .start()
                        .waitFor();
            } catch (IOException | InterruptedException e) {
                throw new IllegalStateException(e);
            }
        }
    }

    @Override
    public void afterCompletion(int status) {
        if (kind.equals("halt-after")) {
            Runtime.getRuntime().halt(HALTED);
        }
    }
}
