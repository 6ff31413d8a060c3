package io.nightshift.launcher;

import io.nightshift.launcher.internal.command.Commands;
import io.nightshift.launcher.internal.command.StopRequest;
import io.nightshift.launcher.internal.output.Terminal;
import java.io.IOException;
import java.lang.module.ModuleFinder;
import java.lang.module.ModuleReader;
import java.lang.module.ModuleReference;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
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

    /** What the JDK needs for a connection and its password. */
    private static final Pattern NETWORK = Pattern.compile(
            "(?:java/net/|javax/net/[^/]*$|jdk/net/|sun/net/(?:ext/|spi/|sdp/|[^/]*$)"
                    + "|sun/nio/ch/(?:Nio|Net|Socket|Option|Extended)|javax/crypto/|com/sun/crypto/provider/(?:SunJCE|Hmac|PBKDF2)).*");

    private Training() {}

    public static void main(String[] args) throws IOException {
        StopSignals.install();
        Files.writeString(
                Path.of("members.csv"),
                "id,name,joined,fee\n1,\"Member, 1\",2026-01-31,2.50\n2,Member 2,2026-02-28,3.25\n");
        TrainingApplication.writeJar(Path.of("app.jar"));
        run("run", "hello");
        run("run", "import-csv", "input=members.csv", "table=member", "create=true", "--next", "--json");
        run("run", "import-csv", "input=members.csv", "table=copy", "create=true", "partitions=2", "--next");
        run("run", "export-csv", "output=exported.csv", "table=member");
        run("run", TrainingApplication.JOB, "--app", "app.jar");
        run("jobs");
        run("executions");
        run("show", "1");
        try (var jar = new JarFile(System.getProperty("java.class.path"))) {
            jar.stream()
                    .map(JarEntry::getName)
                    .filter(UNTRAINED.asMatchPredicate())
                    .forEach(Training::load);
        }
        for (String name : List.of("java.base", "jdk.net")) {
            for (ModuleReference module :
                    ModuleFinder.ofSystem().find(name).stream().toList()) {
                try (ModuleReader classes = module.open()) {
                    classes.list().filter(NETWORK.asMatchPredicate()).forEach(Training::load);
                }
            }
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

    private static void load(String file) {
        try {
            Class.forName(file.replaceFirst("\\.class$", "").replace('/', '.'), false, Training.class.getClassLoader());
        } catch (ClassNotFoundException | LinkageError needsAnAbsentLibrary) {
            // No run can load it either.
        }
    }
}
