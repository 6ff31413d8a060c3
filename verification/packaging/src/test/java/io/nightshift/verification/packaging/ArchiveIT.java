package io.nightshift.verification.packaging;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** The distribution, unpacked in a path with spaces. */
@DisabledOnOs(OS.WINDOWS)
class ArchiveIT {
    private static final String TOP = "nightshift-" + Build.VERSION;

    @TempDir
    Path directory;

    @OnEachJdk
    void runsReadOnlyThroughASymlinkWithItsFlagsAndAClassDataArchive(Jdk jdk) throws Exception {
        var desk = new Desk(directory, jdk);
        Path installation = unpack(desk);
        Path link = Files.createSymbolicLink(
                desk.path("ns"), desk.directory.relativize(installation.resolve("bin/nightshift")));
        desk.run(0, "chmod", "-R", "a-w", installation);
        var before = times(installation);
        desk.environment.put("NIGHTSHIFT_CDS", "wait");
        desk.environment.put("NIGHTSHIFT_JAVA_OPTS", "-Xlog:class+load,gc:file=jvm.log");

        assertThat(desk.importMembers(link).err()).doesNotContain("Building");

        assertThat(Files.readAllLines(desk.path("jvm.log")))
                .anyMatch(line -> line.endsWith("Using Serial"))
                .anyMatch(line -> line.endsWith("io.nightshift.launcher.Main source: shared objects file"));
        // Permissions do not stop root.
        assertThat(times(installation)).isEqualTo(before);
    }

    @Test
    void renewsTheClassDataArchiveForAnotherJarOrOtherFlags() throws Exception {
        var desk = new Desk(directory, Jdk.THIS);
        Path installation = unpack(desk);
        Path script = installation.resolve("bin/nightshift");
        useStandInJava(desk);
        desk.environment.put("NIGHTSHIFT_CDS", "wait");
        String first = desk.run(0, script).out();
        assertThat(desk.run(0, script).out()).isEqualTo(first);

        Files.setLastModifiedTime(installation.resolve("lib/nightshift.jar"), FileTime.from(Instant.EPOCH));
        String second = desk.run(0, script).out();

        List<Path> archives = Desk.find(desk.path("my cache"), ".jsa");
        assertThat(archives).hasSize(1);
        assertThat(second).contains(archives.get(0).toString()).isNotEqualTo(first);

        Files.writeString(installation.resolve("lib/jvm.options"), "-Xmx1g");
        assertThat(desk.run(0, script).out()).contains("SharedArchiveFile").isNotEqualTo(second);
    }

    @Test
    void anOlderJavaIsRefusedWithTheVersionThatIsNeeded() throws Exception {
        var desk = new Desk(directory, Jdk.THIS);
        Path script = unpack(desk).resolve("bin/nightshift");
        useStandInJava(desk);
        Files.writeString(desk.path("jdk/release"), "JAVA_VERSION=\"21.0.4\"\n");

        assertThat(desk.run(1, script, "jobs").err()).contains("JDK 25", "JAVA_HOME");
    }

    @Test
    void runsWhereThereIsNoCacheDirectory() throws Exception {
        var desk = new Desk(directory, Jdk.THIS);
        desk.environment.put("XDG_CACHE_HOME", desk.path("members.csv/cache").toString());
        desk.environment.put("NIGHTSHIFT_CDS", "wait");

        Desk.Output output = desk.run(0, unpack(desk).resolve("bin/nightshift"), "--version");

        assertThat(output.out()).contains(Build.VERSION);
        assertThat(output.err()).isEmpty();
    }

    @Test
    void aScriptThatWasCopiedOutSaysWhatToDo() throws Exception {
        var desk = new Desk(directory, Jdk.THIS);
        Files.createDirectory(desk.path("bin"));
        desk.run(0, "cp", Build.THIS.root().resolve("nightshift"), "bin");

        assertThat(desk.run(1, desk.path("bin/nightshift"), "jobs").err()).contains("link to it");
    }

    @OnEachJdk
    void theBareJarRuns(Jdk jdk) throws Exception {
        var desk = new Desk(directory, jdk);
        Files.copy(Build.THIS.launcherJar(), desk.path("nightshift.jar"));

        desk.importMembers(jdk.java(), "-jar", "nightshift.jar");
    }

    @Test
    void theZipHasAWindowsScriptAndTheFilesThatItNames() throws IOException {
        try (var zip = new ZipFile(Build.THIS.archive("zip").toFile())) {
            String script = new String(
                    zip.getInputStream(zip.getEntry(TOP + "/bin/nightshift.cmd"))
                            .readAllBytes(),
                    US_ASCII);

            assertThat(script).contains("\r\n").doesNotContainPattern("[^\r]\n");
            for (String file : List.of("nightshift.jar", "jvm.options")) {
                assertThat(script).contains("%~dp0..\\lib\\" + file);
                assertThat(zip.getEntry(TOP + "/lib/" + file)).isNotNull();
            }
        }
    }

    private static Path unpack(Desk desk) throws IOException, InterruptedException {
        Path parent = Files.createDirectory(desk.path("program files"));
        desk.run(0, "tar", "-xzf", Build.THIS.archive("tar.gz"), "-C", parent);
        return parent.resolve(TOP);
    }

    /** Saves the seconds that each real training takes: it prints its arguments, and dumps an empty archive. */
    private static void useStandInJava(Desk desk) throws IOException {
        Path java = Files.createDirectories(desk.path("jdk/bin")).resolve("java");
        Files.writeString(java, """
                #!/bin/sh
                case $* in *-Xshare:dump*) touch new.jsa ;; *) echo "$@" ;; esac
                """);
        assertThat(java.toFile().setExecutable(true)).isTrue();
        desk.environment.put("JAVA_HOME", desk.path("jdk").toString());
    }

    private static Map<Path, FileTime> times(Path directory) throws IOException {
        var times = new HashMap<Path, FileTime>();
        for (Path file : Desk.find(directory, "")) {
            times.put(file, Files.getLastModifiedTime(file));
        }
        return times;
    }
}
