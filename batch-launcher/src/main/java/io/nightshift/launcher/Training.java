package io.nightshift.launcher;

import io.nightshift.launcher.internal.command.Commands;
import io.nightshift.launcher.internal.command.StopRequest;
import io.nightshift.launcher.internal.output.Terminal;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Loads the classes that usual commands need, so that the script can list them for its class-data archive. It runs in
 * an empty directory, on a SQLite file there.
 */
final class Training {
    /** What a run on PostgreSQL adds. There is no server to train against, so these are loaded by name. */
    private static final Pattern UNTRAINED = Pattern.compile("(?:io/nightshift/|org/postgresql/|com/ongres/"
            + "|org/flywaydb/database/postgresql/|org/hibernate/"
            + "(?:.*Postgre|dialect/function/|dialect/type/|type/descriptor/)).*\\.class");

    private Training() {}

    public static void main(String[] args) throws IOException {
        StopSignals.install();
        Files.writeString(Path.of("members.csv"), "id,name,joined\n1,\"Member, 1\",2026-01-31\n");
        run("run", "hello");
        run("run", "import-csv", "input=members.csv", "table=member", "create=true", "--next", "--json");
        run("executions");
        try (var jar = new JarFile(System.getProperty("java.class.path"))) {
            jar.stream()
                    .map(JarEntry::getName)
                    .filter(UNTRAINED.asMatchPredicate())
                    .forEach(entry -> load(entry.replaceFirst("\\.class$", "").replace('/', '.')));
        }
        System.exit(0);
    }

    private static void run(String... arguments) {
        String[] all = Stream.concat(Stream.of(arguments), Stream.of("--db", "jdbc:sqlite:training.db"))
                .toArray(String[]::new);
        int exitCode = Commands.execute(Terminal.ofProcess(), new StopRequest(), all);
        if (exitCode != 0) {
            System.exit(exitCode);
        }
    }

    private static void load(String className) {
        try {
            Class.forName(className, false, Training.class.getClassLoader());
        } catch (ClassNotFoundException | LinkageError needsAnAbsentLibrary) {
            // No run can load it either.
        }
    }
}
