package io.nightshift.verification.workers.app;

import io.nightshift.parameter.JobParameters;
import io.nightshift.spi.StepServices;
import jakarta.transaction.Synchronization;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Optional;
import javax.sql.DataSource;

/**
 * Strikes its own process at a commit. {@code freeze} and {@code halt-before} come after the checkpoint's UPDATE, with
 * its lock held; {@code halt-after} comes straight after the commit. {@code disconnect} has the
 * database end the session.
 */
record Strike(String kind, DataSource database) implements Synchronization {
    private static final int HALTED = 99;

    /** With the parameter {@code once}, only for the process that creates that file. */
    static Optional<Strike> due(JobParameters parameters) {
        try {
            return !parameters.has("once")
                            || parameters.getPath("once").toFile().createNewFile()
                    ? Optional.of(new Strike(
                            parameters.getString("strike"),
                            StepServices.current().dataSource()))
                    : Optional.empty();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void beforeCompletion() {
        if (kind.equals("halt-before")) {
            Runtime.getRuntime().halt(HALTED);
        } else if (kind.equals("disconnect")) {
            try (Connection connection = database.getConnection();
                    Statement statement = connection.createStatement()) {
                statement.execute("select pg_terminate_backend(pg_backend_pid())");
            } catch (SQLException e) {
                throw new IllegalStateException(e);
            }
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
