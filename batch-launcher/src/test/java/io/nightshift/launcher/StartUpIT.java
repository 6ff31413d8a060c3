package io.nightshift.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A process starts only what its command needs, as the classes that it loads show. */
class StartUpIT {
    private static final String HIBERNATE = "org.hibernate.internal.SessionFactoryImpl ";
    private static final String WELD = "org.jboss.weld.bootstrap.WeldStartup ";

    private Workspace workspace;
    private String loaded;

    @BeforeEach
    void createWorkspace(@TempDir Path directory) throws IOException {
        workspace = new Workspace(directory);
    }

    @Test
    void anImportStartsNeitherHibernateNorWeldAndOnlyAListingStartsHibernate() throws Exception {
        workspace.write("members.csv", "id,name\n1,Member 1\n");

        run("run", "import-csv", "input=members.csv", "table=member", "create=true");
        assertThat(loaded.contains(HIBERNATE)).as("Hibernate").isFalse();
        assertThat(loaded.contains(WELD)).as("Weld").isFalse();

        assertThat(run("show", "1").out()).contains("import-csv");
        assertThat(loaded.contains(HIBERNATE)).as("Hibernate for show").isFalse();

        assertThat(run("executions").out()).contains("import-csv");
        assertThat(loaded.contains(HIBERNATE)).as("Hibernate").isTrue();
        assertThat(loaded.contains("databind.ser.SerializerCache "))
                .as("Jackson")
                .isFalse();
        assertThat(loaded.contains(WELD)).as("Weld").isFalse();
    }

    @Test
    void anArtifactThatAsksForTheContainerGetsOne() throws Exception {
        workspace.write("late.xml", """
                <job id="late" xmlns="https://jakarta.ee/xml/ns/jakartaee" version="2.0">
                  <step id="look">
                    <batchlet ref="example.LooksUp"><properties><property name="given" value="set"/></properties></batchlet>
                  </step>
                </job>
                """);

        assertThat(run("run", "late.xml", "--json").text("/steps/0/exitStatus")).isEqualTo("set, its default, look");
        assertThat(loaded.contains(WELD)).as("Weld").isTrue();
    }

    private Outcome run(String... arguments) throws IOException, InterruptedException {
        Path log = workspace.path("classes.log");
        ProcessBuilder process = workspace.jarProcess(arguments);
        process.command().add(1, "-Xlog:class+load:file=" + log);
        Outcome outcome = new Child(process, workspace.directory).outcome().exitedWith(0);
        loaded = Files.readString(log);
        return outcome;
    }
}
