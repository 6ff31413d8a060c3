package io.nightshift.verification.packaging;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Someone else's Maven project, which imports the BOM. */
@DisabledOnOs(OS.WINDOWS)
class ConsumerIT {
    private static Path jar;

    @BeforeAll
    static void build(@TempDir Path directory) throws Exception {
        var repository = new Repository(directory.resolve("repository"));
        repository.add(Build.THIS);
        jar = repository.buildConsumer(new Desk(directory.resolve("desk"), Jdk.THIS));
    }

    @OnEachJdk
    void runsItsOwnJobThroughBatchRuntime(Jdk jdk, @TempDir Path directory) throws Exception {
        Repository.assertConsumerRuns(jar, new Desk(directory, jdk), jdk);
    }

    @Test
    void getsNoLibraryThatItDidNotAskFor() throws Exception {
        assertThat(Desk.find(jar.resolveSibling("dependency"), ".jar"))
                .map(file -> file.getFileName().toString())
                .contains("batch-se-" + Build.VERSION + ".jar")
                .noneMatch(name -> name.matches(".*(mongo|artemis|quartz|junit|assertj|picocli|jersey).*"));
    }
}
