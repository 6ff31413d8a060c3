package io.nightshift.verification.packaging;

import static org.assertj.core.api.Assertions.assertThat;

import io.nightshift.testkit.Programs;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** A clone of the last commit, built from nothing. */
@DisabledOnOs(OS.WINDOWS)
@EnabledIfSystemProperty(named = "campaign", matches = "true", disabledReason = "takes minutes; use -Pcampaign")
class CloneIT {
    @OnEachJdk
    void runsTheImportAndInstallsLibrariesWithSourcesAndJavadoc(Jdk jdk, @TempDir Path directory) throws Exception {
        var desk = new Desk(directory.resolve("desk"), jdk);
        var clone = new Build(directory.resolve("my clone"));
        desk.run(0, Programs.require("git"), "clone", "file://" + Build.THIS.root(), clone.root());

        assertThat(desk.importMembers(clone.root().resolve("nightshift")).err()).contains("Building");

        var repository = new Repository(directory.resolve("repository"));
        String libraries = String.join(",", clone.libraries());
        repository.maven(
                desk, "-f", clone.root(), "-Prelease", "-Dquick", "-DskipTests", "-pl", libraries, "-am", "install");
        for (String library : clone.libraries()) {
            assertThat(entries(repository.file(library, "-sources.jar"))).anyMatch(name -> name.endsWith(".java"));
            assertThat(entries(repository.file(library, "-javadoc.jar"))).contains("index.html");
        }
        assertThat(entries(repository.file("batch-se", "-javadoc.jar")))
                .contains("io/nightshift/se/Nightshift.html")
                .noneMatch(name -> name.contains("/internal/"));

        var user = new Desk(directory.resolve("user"), jdk);
        Repository.assertConsumerRuns(repository.buildConsumer(user), user, jdk);
    }

    private static List<String> entries(Path jar) throws IOException {
        try (var zip = new ZipFile(jar.toFile())) {
            return zip.stream().map(ZipEntry::getName).toList();
        }
    }
}
