package io.nightshift.verification.packaging;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/** A private Maven repository. It links to the user's for other groups' artifacts, and has its own of Nightshift. */
final class Repository {
    private final Path directory;

    Repository(Path directory) throws IOException {
        this.directory = directory;
        Path cache = Path.of(System.getProperty("maven.cache"));
        link(cache, directory, "io");
        link(cache.resolve("io"), directory.resolve("io"), "nightshift");
    }

    private static void link(Path from, Path to, String except) throws IOException {
        Files.createDirectories(to);
        try (var entries = Files.list(from)) {
            for (Path entry : entries.filter(entry -> !entry.endsWith(except)).toList()) {
                Files.createSymbolicLink(to.resolve(entry.getFileName()), entry);
            }
        }
    }

    /** The file of an artifact, by its ending, such as {@code -sources.jar}. */
    Path file(String artifact, String ending) {
        return directory.resolve("io/nightshift/%s/%s/%1$s-%2$s%s".formatted(artifact, Build.VERSION, ending));
    }

    /** Copies in what {@code mvn install} would. */
    void add(Build build) throws IOException {
        add(build.root().resolve("pom.xml"), file("nightshift-parent", ".pom"));
        add(build.root().resolve("batch-bom/pom.xml"), file("batch-bom", ".pom"));
        for (String library : build.libraries()) {
            add(build.root().resolve(library).resolve("pom.xml"), file(library, ".pom"));
            add(build.jar(library), file(library, ".jar"));
        }
    }

    private static void add(Path from, Path to) throws IOException {
        Files.createDirectories(to.getParent());
        Files.copy(from, to);
    }

    void maven(Desk desk, Object... arguments) throws IOException, InterruptedException {
        var command = new ArrayList<Object>(List.of(
                Path.of(System.getProperty("maven.home"), "bin", "mvn"),
                "-B",
                "-ntp",
                "-Dmaven.repo.local=" + directory));
        command.addAll(List.of(arguments));
        desk.run(0, command.toArray());
    }

    /** Builds a copy of the project that imports the BOM, and gives its jar. */
    Path buildConsumer(Desk desk) throws IOException, InterruptedException {
        desk.run(0, "cp", "-R", Path.of("src/test/consumer").toAbsolutePath(), "ledger");
        desk.environment.put("MAVEN_OPTS", "-XX:TieredStopAtLevel=1");
        maven(desk, "-f", "ledger", "-Dnightshift.version=" + Build.VERSION, "package");
        return desk.path("ledger/target/ledger-1.0.jar");
    }

    static void assertConsumerRuns(Path jar, Desk desk, Jdk jdk)
            throws IOException, InterruptedException, SQLException {
        desk.sql("create table entry (n integer)");

        Desk.Output output = desk.run(0, jdk.java(), "-XX:TieredStopAtLevel=1", "-jar", jar, 25);

        assertThat(output).isEqualTo(new Desk.Output("Execution 1\n", ""));
        assertThat(desk.sql("select job_name || ' ' || status from batch_job_execution"))
                .isEqualTo("post-entries COMPLETED");
        assertThat(desk.sql("select count(*) || ' ' || sum(n) from entry")).isEqualTo("25 325");
    }
}
