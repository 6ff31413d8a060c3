package io.nightshift.launcher.internal.command;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.nightshift.explore.Reject;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RejectExportTest {
    @TempDir
    Path directory;

    @Test
    void aRejectWithoutContentIsCountedNotWritten() {
        Path file = directory.resolve("rejects.csv");

        var result = export(file, reject("load", null, null), reject("load", "a,b", "1,2"));

        assertThat(result).isEqualTo(new RejectExport.Result(1, 1));
        assertThat(file).hasContent("a,b\n1,2\n");
    }

    @Test
    void recordsOfDifferentLayoutsLeaveNoFile() {
        Path file = directory.resolve("rejects.csv");

        assertThatThrownBy(() -> export(file, reject("load", "a,b", "1,2"), reject("load", "b,a", "2,1")))
                .hasMessageContaining("different headers");
        assertThatThrownBy(() -> export(file, reject("load", null, "1"), reject("rank", null, "2")))
                .hasMessageContaining("--step");
        assertThat(directory).isEmptyDirectory();
    }

    @Test
    void aNoteIsKeptOnlyIfAllRejectsHaveIt() {
        String note = "# nightshift rejects decimal=comma\n";

        export(directory.resolve("same"), reject("load", note + "a", "1"), reject("load", note + "a", "2"));
        export(directory.resolve("mixed"), reject("load", note + "a", "1"), reject("load", "a", "2"));

        assertThat(directory.resolve("same")).hasContent(note + "a\n1\n2\n");
        assertThat(directory.resolve("mixed")).hasContent("# nightshift rejects\na\n1\n2\n");
    }

    private static RejectExport.Result export(Path file, Reject... rejects) {
        return RejectExport.write(List.of(rejects).iterator(), file, false);
    }

    private static Reject reject(String step, String header, String content) {
        return new Reject(1, 1, step, Reject.Phase.READ, "item 1", "bad", header, content);
    }
}
