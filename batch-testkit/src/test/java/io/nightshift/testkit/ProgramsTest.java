package io.nightshift.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.opentest4j.TestAbortedException;

class ProgramsTest {

    private static final List<Path> JAVA_BIN = List.of(Path.of(System.getProperty("java.home"), "bin"));

    @Test
    void findsAnInstalledProgram() {
        assertThat(Programs.require("java", JAVA_BIN, true)).isExecutable();
    }

    @Test
    void aMissingProgramSkipsTheTestByName() {
        assertThatThrownBy(() -> Programs.require("mongod", JAVA_BIN, false))
                .isInstanceOf(TestAbortedException.class)
                .hasMessageContaining("'mongod'");
    }

    @Test
    void aMissingProgramFailsTheTestOnABuildServer() {
        assertThatThrownBy(() -> Programs.require("mongod", JAVA_BIN, true))
                .isInstanceOf(AssertionError.class)
                .hasMessageContaining("'mongod'");
    }
}
