package io.nightshift.testkit;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.opentest4j.TestAbortedException;

/** Finds the installed programs that a test needs. */
public final class Programs {

    private Programs() {}

    /**
     * The program, from {@code PATH} or else from the given directories.
     *
     * <p>If it is missing, the calling test is skipped with the program's name. With {@code CI=true} in the environment
     * the test fails instead, so that a build server cannot pass by running nothing.
     */
    public static Path require(String program, Path... otherDirectories) {
        Stream<Path> path = Arrays.stream(
                        Objects.requireNonNullElse(System.getenv("PATH"), "").split(File.pathSeparator))
                .filter(entry -> !entry.isEmpty())
                .map(Path::of);
        return require(
                program,
                Stream.concat(path, Arrays.stream(otherDirectories)).toList(),
                Boolean.parseBoolean(System.getenv("CI")));
    }

    static Path require(String program, List<Path> directories, boolean onBuildServer) {
        for (Path directory : directories) {
            for (String file : List.of(program, program + ".exe")) {
                Path candidate = directory.resolve(file);
                if (Files.isRegularFile(candidate) && Files.isExecutable(candidate)) {
                    return candidate.toAbsolutePath();
                }
            }
        }
        String missing = "The program '" + program + "' is not installed. Install it, or add it to PATH.";
        if (onBuildServer) {
            throw new AssertionError(missing + " With CI=true, a test that needs it fails.");
        }
        throw new TestAbortedException(missing);
    }
}
