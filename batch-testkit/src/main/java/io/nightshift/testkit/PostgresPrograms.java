package io.nightshift.testkit;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

/** Runs PostgreSQL's installed programs. They refuse to run as root, so root runs them as {@code nobody}. */
final class PostgresPrograms {

    private static final String UNPRIVILEGED = "nobody";

    private final Path bin;
    private final List<String> switchUser;

    PostgresPrograms() {
        try {
            bin = Programs.require("initdb", debianDirectories()).toRealPath().resolveSibling("");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        switchUser = "root".equals(System.getProperty("user.name"))
                ? List.of(
                        Programs.require("runuser", Path.of("/usr/sbin"), Path.of("/sbin"))
                                .toString(),
                        "-u",
                        UNPRIVILEGED,
                        "--")
                : List.of();
    }

    /** Lets the programs write to the directory. */
    void grant(Path directory) throws IOException {
        if (!switchUser.isEmpty()) {
            var users = directory.getFileSystem().getUserPrincipalLookupService();
            Files.setOwner(directory, users.lookupPrincipalByName(UNPRIVILEGED));
        }
    }

    /** Runs a program to its end; if it fails, the exception holds what it printed. */
    void run(Path directory, String program, String... arguments) throws IOException {
        var command = new ArrayList<>(switchUser);
        command.add(bin.resolve(program).toString());
        command.addAll(List.of(arguments));
        Path output = Files.createTempFile("nightshift-" + program, ".out");
        try {
            var builder = new ProcessBuilder(command)
                    .directory(directory.toFile())
                    .redirectErrorStream(true)
                    .redirectOutput(output.toFile());
            // PGPORT and its kin would override the cluster's own settings.
            builder.environment().keySet().removeIf(name -> name.startsWith("PG"));
            builder.environment().put("LC_ALL", "C");
            if (builder.start().onExit().join().exitValue() != 0) {
                throw new IOException(String.join(" ", command) + " failed:\n" + Files.readString(output));
            }
        } finally {
            Files.delete(output);
        }
    }

    /** Debian keeps the server's programs off the path, in one directory per version. Newest first. */
    private static Path[] debianDirectories() {
        File[] versions = new File("/usr/lib/postgresql").listFiles((parent, name) -> name.matches("\\d+"));
        return Arrays.stream(versions == null ? new File[0] : versions)
                .sorted(Comparator.comparingInt(version -> -Integer.parseInt(version.getName())))
                .map(version -> version.toPath().resolve("bin"))
                .toArray(Path[]::new);
    }
}
