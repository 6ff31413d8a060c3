package io.nightshift.survey;

import io.nightshift.se.Nightshift;
import io.nightshift.testkit.Database;
import io.nightshift.testkit.PostgresCluster;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A database at full durability with a runtime on it, and the other servers. Each starts when it is first needed. */
final class Site implements AutoCloseable {
    static final Path CHECKOUT = Path.of(System.getProperty("checkout", ".")).toAbsolutePath();

    final Database database;
    final Path directory;
    final Servers servers;
    private @Nullable PostgresCluster cluster;
    private @Nullable String url;
    private @Nullable Nightshift runtime;

    Site(Database database) throws IOException {
        this.database = database;
        directory = Files.createTempDirectory(CHECKOUT.resolve("verification/survey/target"), "scratch");
        servers = new Servers(directory);
    }

    /** The URL of a new database. On SQLite, it is a file in that directory. */
    String newDatabase(Path in) {
        if (database == Database.SQLITE) {
            return "jdbc:sqlite:" + in.resolve("survey.db");
        } else if (cluster == null) {
            cluster = PostgresCluster.createDurable();
        }
        return cluster.newDatabase();
    }

    Nightshift runtime() {
        if (url == null) {
            url = newDatabase(directory);
        }
        if (runtime == null) {
            runtime = Nightshift.builder()
                    .ignoreAmbientSettings()
                    .database(url)
                    .beans(MemberEntity.class, TaskletCases.Countdown.class)
                    .start();
        }
        return runtime;
    }

    /** Makes way for another, since a JVM has one at a time. */
    void closeRuntime() {
        if (runtime != null) {
            runtime.close();
            runtime = null;
        }
    }

    @Override
    public void close() throws IOException {
        closeRuntime();
        servers.close();
        if (cluster != null) {
            cluster.close();
        }
        delete(directory);
    }

    static void delete(Path tree) throws IOException {
        try (Stream<Path> paths = Files.walk(tree)) {
            for (Path path : paths.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(path);
            }
        }
    }
}
