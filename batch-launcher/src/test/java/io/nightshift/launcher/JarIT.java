package io.nightshift.launcher;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.jar.JarFile;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The built jar, in real processes. */
class JarIT {
    private Workspace workspace;

    @BeforeEach
    void createWorkspace(@TempDir Path directory) throws IOException {
        workspace = new Workspace(directory);
    }

    @Test
    void isNoBeanArchiveAndServesNewerJdks() throws IOException {
        try (var jar = new JarFile(Workspace.JAR.toFile())) {
            assertThat(jar.getEntry("META-INF/beans.xml")).isNull();
            assertThat(jar.isMultiRelease()).isTrue();
        }
    }

    @Test
    void completedExitsWith0WithoutNoiseAndARepeatWith3() throws Exception {
        Outcome first = run("run", "hello").exitedWith(0);
        Outcome repeat = run("run", "hello", "--json").exitedWith(3);

        assertThat(first.out()).contains("COMPLETED", workspace.database());
        assertThat(first.err().lines()).containsExactly("INFO: Hello from Nightshift", "INFO: Good night");
        assertThat(repeat.text("/exitStatus")).isEqualTo("NOOP");
        assertThat(repeat.text("/message")).contains("--next");
    }

    @Test
    void failedExitsWith1AndPrintsOneJsonValueThoughTheJobPrints() throws Exception {
        Outcome outcome =
                run("run", "echo", "fail=echo", "farewell=yes", "--json").exitedWith(1);

        assertThat(outcome.text("/failures/0/message")).contains("the ledger is closed");
        assertThat(outcome.err()).contains("Step echo begins", "Farewell").doesNotContain("\tat ");
    }

    @Test
    void anEntityMayHaveAJsonColumn() throws Exception {
        Path source = workspace.write("Note.java", """
                @jakarta.persistence.Entity
                public class Note {
                    @jakarta.persistence.Id long id;
                    @org.hibernate.annotations.JdbcTypeCode(org.hibernate.type.SqlTypes.JSON)
                    java.util.Map<String, Object> body;
                }""");
        assertThat(ToolProvider.getSystemJavaCompiler()
                        .run(
                                null,
                                null,
                                null,
                                "-proc:none",
                                "-cp",
                                Workspace.JAR.toString(),
                                "-d",
                                workspace.path("app").toString(),
                                source.toString()))
                .isZero();
        workspace.update("create table note (id bigint primary key, body text)");
        workspace.update("insert into note values (1, '{\"n\": 7}')");
        workspace.write("notes.xml", """
                <job id="notes" xmlns="https://jakarta.ee/xml/ns/jakartaee" version="2.0">
                  <step id="copy"><chunk>
                    <reader ref="jpaReader"><properties><property name="type" value="Note"/></properties></reader>
                    <writer ref="jpaWriter"/>
                  </chunk></step>
                </job>""");

        assertThat(run("run", "notes.xml", "--json").exitedWith(0).text("/steps/0/written"))
                .isEqualTo("1");
    }

    @Test
    void anUnknownJobOrABadParameterExitsWith2() throws Exception {
        assertThat(run("run", "helo").exitedWith(2).err()).contains("'hello'");
        assertThat(run("run", "count", workspace.switches(), "to=many")
                        .exitedWith(2)
                        .err())
                .contains("many");
    }

    @Test
    void aRivalExitsWith4AndAStopFromAnotherProcessWith5() throws Exception {
        try (Child owner = startSlowCount()) {
            awaitMidWork();

            assertThat(run(count()).exitedWith(4).text("/status")).isEqualTo("STARTED");
            assertThat(workspace.run("stop", "1", "--wait").exitedWith(0).out()).contains("STOPPED");
            assertThat(owner.outcome().exitedWith(5).text("/status")).isEqualTo("STOPPED");
        }
    }

    @Test
    void sigtermFinishesTheChunkAndTheSameCommandResumes() throws Exception {
        try (Child owner = startSlowCount()) {
            awaitMidWork();
            owner.terminate();

            long written = Long.parseLong(owner.outcome().exitedWith(5).text("/steps/0/written"));
            assertThat(written).isGreaterThanOrEqualTo(34);
            workspace.assertNumbersStoredUpTo(written);
        }
        Files.delete(workspace.path("slow"));
        workspace.run(count()).exitedWith(0);
        workspace.assertNumbersStoredUpTo(2000);
    }

    @Test
    void sigtermDuringStartUpRecordsStopped() throws Exception {
        workspace.write("slow", "");
        Path loaded = workspace.path("classes.log");
        var process = workspace.jarProcess(count());
        process.command().add(1, "-Xlog:class+load:file=" + loaded);
        try (var starting = new Child(process, workspace.directory)) {
            await().pollInterval(Duration.ofMillis(5))
                    .atMost(Duration.ofMinutes(1))
                    .until(() ->
                            Files.exists(loaded) && Files.readString(loaded).contains("picocli."));
            starting.terminate();

            assertThat(starting.outcome().exitedWith(5).text("/status")).isEqualTo("STOPPED");
        }
    }

    private String[] count() {
        return new String[] {"run", "count", workspace.switches(), "to=2000", "--json"};
    }

    private Child startSlowCount() throws IOException {
        workspace.write("slow", "");
        return new Child(workspace.jarProcess(count()), workspace.directory);
    }

    private void awaitMidWork() {
        await().atMost(Duration.ofMinutes(1)).until(() -> Files.exists(workspace.path("reached")));
    }

    private Outcome run(String... arguments) throws IOException, InterruptedException {
        return new Child(workspace.jarProcess(arguments), workspace.directory).outcome();
    }
}
