package io.nightshift.launcher;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.nightshift.testkit.PostgresCluster;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** The script, in a checkout whose Maven is a stand-in that counts its calls and delivers the real jar. */
@DisabledOnOs(OS.WINDOWS)
class ScriptIT {
    private Workspace workspace;
    private Path script;
    private Path source;

    @BeforeEach
    void createCheckout(@TempDir Path directory) throws IOException {
        workspace = new Workspace(directory);
        source = workspace.write("check out/batch-launcher/src/main/Source.java", "");
        script = Files.copy(
                Path.of("../nightshift"), workspace.path("check out/nightshift"), StandardCopyOption.COPY_ATTRIBUTES);
        Files.copy(Path.of("jvm.options"), workspace.path("check out/batch-launcher/jvm.options"));
        maven("""
                echo "Maven's output"
                cp '%s' new.jar
                mv new.jar batch-launcher/target/nightshift.jar
                """.formatted(Workspace.JAR));
    }

    @Test
    void eightAtOnceBuildOnceAndKeepStandardOutputClean() throws Exception {
        var children = new ArrayList<Child>();
        for (int i = 0; i < 8; i++) {
            children.add(start(process("--version", "--json")));
        }

        for (Child child : children) {
            assertThat(child.outcome().exitedWith(0).text("/version")).matches("\\d.*");
        }
        assertThat(builds()).isEqualTo(1);
    }

    @Test
    void aChangedOrDeletedSourceRebuildsAndLeavesTheEarlierJarAlone() throws Exception {
        run("--version");
        assertThat(run("--version").err()).isEmpty();
        assertThat(builds()).isEqualTo(1);

        Files.writeString(source, "changed");
        assertThat(run("--version").err()).contains("Maven's output");
        assertThat(files("nightshift.jar")).hasSize(2);

        Files.delete(source);
        run("--version");
        assertThat(builds()).isEqualTo(3);
    }

    @Test
    void aFailedBuildRunsNoStaleJar() throws Exception {
        run("--version");
        Files.writeString(source, "changed");
        maven("exit 1");

        assertThat(run("--version", "--json").exitedWith(1).text("/error")).contains("Cannot build");
    }

    @Test
    void sigtermDuringTheBuildExitsWith5() throws Exception {
        maven("while [ ! -e ../go ] && [ -e ../builds ]; do sleep 0.1; done");
        try (Child building = start(process("run", "hello"))) {
            await().atMost(Duration.ofMinutes(1)).until(() -> Files.exists(workspace.path("builds")));
            building.terminate();
            workspace.write("go", "");

            building.outcome().exitedWith(5);
        }
    }

    @Test
    void runsFromCronThroughASymlinkInTheCallersDirectory() throws Exception {
        Files.createSymbolicLink(workspace.path("bin/ns"), Path.of("../check out/nightshift"));
        // In a file, so that the arguments do not depend on this JVM's own locale.
        Path crontab = workspace.write("crontab", "exec ns run echo --app app --json 'name=김 회원' empty= 'glob=*'");
        var process = process().command("sh", crontab.toString());
        process.environment().keySet().removeIf(name -> name.startsWith("LC_"));
        process.environment().put("LANG", "C");

        Outcome outcome = start(process).outcome().exitedWith(0);

        assertThat(outcome.err()).contains("name is <김 회원>", "empty is <>", "glob is <*>");
        assertThat(outcome.text("/database")).isEqualTo(workspace.database());
    }

    @Test
    void becomesTheJvmAndPassesItOptions() throws Exception {
        var process = process("--version");
        process.environment().put("NIGHTSHIFT_JAVA_OPTS", "-XX:+UseG1GC -Xlog:gc:stderr:pid");

        Child child = start(process);

        assertThat(child.outcome().exitedWith(0).err()).contains("[" + child.pid() + "] Using G1");
    }

    @Test
    void makesAnArchiveForBothDatabasesWithoutTouchingTheUsers() throws Exception {
        var first = process("--version");
        first.environment().remove("NIGHTSHIFT_CDS");
        first.environment().put("NIGHTSHIFT_DB", workspace.database());
        start(first).outcome().exitedWith(0);
        assertThat(workspace.path("nightshift.db")).doesNotExist();

        var second = process("run", "hello", "--db", PostgresCluster.shared().newDatabase());
        second.environment().remove("NIGHTSHIFT_CDS");
        second.environment().put("NIGHTSHIFT_JAVA_OPTS", "-Xlog:class+load:file=classes.log");
        assertThat(start(second).outcome().exitedWith(0).err().lines())
                .containsExactly("INFO: Hello from Nightshift", "INFO: Good night");
        assertThat(Files.readAllLines(workspace.path("classes.log")))
                .filteredOn(line -> line.matches(".* (org.postgresql.jdbc.PgConnection|.*launcher.Main) .*"))
                .hasSize(2)
                .allMatch(line -> line.endsWith("shared objects file"));
    }

    private void maven(String body) throws IOException {
        Path mvn = workspace.write("bin/mvn", "#!/bin/sh\nset -e\necho built >> ../builds\n" + body);
        assertThat(mvn.toFile().setExecutable(true)).isTrue();
    }

    private int builds() throws IOException {
        return Files.readAllLines(workspace.path("builds")).size();
    }

    private List<Path> files(String ending) throws IOException {
        try (var files = Files.walk(workspace.path("check out/batch-launcher/target/run"))) {
            return files.filter(file -> file.toString().endsWith(ending)).toList();
        }
    }

    private ProcessBuilder process(String... arguments) {
        var process = workspace.process(script.toString());
        process.command().addAll(List.of(arguments));
        process.environment().put("PATH", workspace.path("bin") + ":" + System.getenv("PATH"));
        process.environment().put("JAVA_HOME", System.getProperty("java.home"));
        process.environment().put("NIGHTSHIFT_CDS", "off");
        return process;
    }

    private Child start(ProcessBuilder process) throws IOException {
        return new Child(process, workspace.directory);
    }

    private Outcome run(String... arguments) throws IOException, InterruptedException {
        return start(process(arguments)).outcome();
    }
}
