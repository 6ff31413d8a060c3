package io.nightshift.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The commands that read. */
class InspectTest {
    private Workspace workspace;

    @BeforeEach
    void createWorkspace(@TempDir Path directory) throws IOException {
        workspace = new Workspace(directory);
    }

    @ParameterizedTest
    @CsvSource({
        "jobs,0",
        "validate,0",
        "executions,0",
        "show 1,2",
        "rejects 1,2",
        "stop 1,2",
        "abandon 1,2",
        "restart 1,2"
    })
    void aMissingDatabaseFileIsNotCreated(String line, int exitCode) {
        workspace.run(line.split(" ", -1)).exitedWith(exitCode);

        assertThat(workspace.directory).isDirectoryNotContaining("glob:**nightshift.db*");
    }

    @Test
    void jobsAreListedExplainedAndPrinted() {
        assertThat(workspace.run("jobs").out())
                .contains("hello", "import-csv", "count: Stores the numbers from 1.", "switches=PATH [to=100]");
        assertThat(workspace.run("jobs", "count").out())
                .containsPattern("switches +path +\\(required\\) +yes +Holds the files");
        assertThat(workspace.run("jobs", "count", "--json").text("/parameters/1/default"))
                .isEqualTo("100");
        assertThat(workspace.run("jobs", "count", "--xml").out()).contains("<reader ref=\"example.Numbers\"");
        assertThat(workspace.run("jobs", "cuont").exitedWith(2).err()).contains("Did you mean 'count'?");
    }

    @Test
    void validateNamesFileAndLine() throws IOException {
        String xml = Files.readString(workspace.path("app/META-INF/batch-jobs/carry-on.xml"));
        Path file = workspace.write("dangling.xml", xml.replace("to=\"second\"", "to=\"third\""));

        Outcome outcome = workspace.run("validate", file.toString(), "--json").exitedWith(2);

        assertThat(outcome.text("/0/problems/0")).contains("dangling.xml", "line 5", "third");
    }

    @Test
    void executionsAreFilteredAndPaged() {
        workspace.run("run", "echo", "fail=echo").exitedWith(1);
        workspace.run("run", "echo", "fail=no").exitedWith(0);
        workspace.run("run", "carry-on").exitedWith(0);

        assertThat(ids()).containsExactly("3", "2", "1");
        assertThat(ids("--job", "echo", "--limit", "1")).containsExactly("2");
        assertThat(ids("--status", "failed")).containsExactly("1");
        assertThat(ids("--before", "2")).containsExactly("1");
        assertThat(workspace.run("executions", "--limit", "2").err()).contains("--before 2");
    }

    @Test
    void rejectsAreListedThenExportedCorrectedAndImported() throws Exception {
        workspace.update("create table member (id integer, name text)");
        Path input = workspace.write("members.csv", "id;name\n1;a\nx2;\"회원\n2\"\n3;c\nx4;\033[2Jd\n");
        Outcome loaded = workspace.run("run", "import-csv", "input=" + input, "table=member", "skip-limit=5");
        assertThat(loaded.exitedWith(0).out()).contains("2 items skipped", "nightshift rejects 1");

        Outcome page = workspace.run("rejects", "1", "--limit", "1", "--json");
        assertThat(page.text("/0/position")).contains("members.csv line 3");
        assertThat(page.err()).contains("--after " + page.text("/0/id"));
        assertThat(workspace.run("rejects", "1", "--after", page.text("/0/id")).out())
                .contains("x4;\\u001b[2Jd")
                .doesNotContain("x2", "\033");

        Path export = workspace.write("rejects.csv", "precious");
        workspace.run("rejects", "1", "--export", export.toString()).exitedWith(2);
        assertThat(export).hasContent("precious");
        workspace
                .run("rejects", "1", "--export", export.toString(), "--overwrite")
                .exitedWith(0);

        Files.writeString(export, Files.readString(export).replace("x", ""));
        workspace.run("run", "import-csv", "input=" + export, "table=member").exitedWith(0);
        assertThat(workspace.column("select name from member order by id"))
                .containsExactly("a", "회원\n2", "c", "\033[2Jd");
    }

    private List<String> ids(String... options) {
        String[] arguments = Stream.concat(Stream.of("executions", "--json"), Stream.of(options))
                .toArray(String[]::new);
        return workspace.run(arguments).exitedWith(0).json().findValuesAsString("executionId");
    }

    @Test
    void rejectsTakeTheirNotationAlongAndAResumeNamesWhatItNeeds() throws Exception {
        workspace.update("create table sale (id integer, amount numeric)");
        Path input = workspace.write("sales.csv", "id,amount\nx,1.500\n2,\"1.234,5\"\n3,2.000\n");
        assertThat(workspace
                        .run("run", "import-csv", "input=" + input, "table=sale", "skip-limit=1")
                        .exitedWith(0)
                        .out())
                .contains("decimal comma, so 1,500 is 1.5 and 1.500 is 1500.");
        Path export = workspace.path("rejects.csv");
        workspace.run("rejects", "1", "--export", export.toString()).exitedWith(0);

        Files.writeString(export, Files.readString(export).replace("\nx", "\n1"));
        workspace.run("run", "import-csv", "input=" + export, "table=sale").exitedWith(0);
        assertThat(workspace.column("select amount from sale order by id")).containsExactly("1500", "1234.5", "2000");

        Path open = workspace.write("open.csv", "id;amount\n4;1.500\n");
        assertThat(workspace
                        .run("run", "import-csv", "input=" + open, "table=sale")
                        .exitedWith(1)
                        .out())
                .containsPattern("To resume: .* table=sale decimal=VALUE");
    }
}
