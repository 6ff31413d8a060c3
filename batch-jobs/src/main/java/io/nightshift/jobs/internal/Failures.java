package io.nightshift.jobs.internal;

import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.NoSuchFileException;

/** Words for failures whose own message is only a path. */
public final class Failures {
    private Failures() {}

    public static String describe(IOException failure) {
        String what = failure instanceof AccessDeniedException
                ? "permission denied for "
                : failure instanceof NoSuchFileException
                        ? "there is no "
                        : failure instanceof FileAlreadyExistsException ? "a file is in the way: " : "";
        return what + requireNonNullElse(failure.getMessage(), "it ends too early");
    }
}
