package io.nightshift.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import io.nightshift.launcher.internal.command.StopRequest;
import io.nightshift.testkit.PostgresCluster;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RunTest {
    private Workspace workspace;

    @BeforeEach
    void createWorkspace(@TempDir Path directory) throws IOException {
        workspace = new Workspace(directory);
    }

    @Test
    void parametersArriveIntact() {
        Outcome outcome = workspace
                .run("run", "echo", "ids=1,2,3", "q=a=b", "empty=", "at=@x", "name=김 회원", "v=${user.home}", "--json")
                .exitedWith(0);

        assertThat(outcome.err())
                .contains("ids is <1,2,3>", "q is <a=b>", "empty is <>", "at is <@x>", "name is <김 회원>")
                .contains("v is <${user.home}>");
        assertThat(outcome.text("/parameters/name")).isEqualTo("김 회원");
    }

    @Test
    void anArgumentIsNeverReadFromAFile() throws IOException {
        Path file = workspace.write("arguments", "echo");

        assertThat(workspace.run("run", "@" + file).exitedWith(2).err()).contains("@");
    }

    @Test
    void nextRaisesTheRunId() {
        workspace.run("run", "echo", "run.id=4").exitedWith(0);

        Outcome next = workspace.run("run", "echo", "--next", "--json").exitedWith(0);

        assertThat(next.text("/parameters/run.id")).isEqualTo("5");
    }

    @Test
    void aBadDateIsRefusedBeforeAnythingIsStored() {
        Outcome refused = workspace.run("run", "count", workspace.switches(), "day=2026-02-30");

        assertThat(refused.exitedWith(2).err()).contains("day", "2026-02-30");
        assertThat(workspace.run("executions", "--json").json()).isEmpty();
    }

    @Test
    void jsonHasTheDocumentedShape() {
        Outcome outcome = workspace.run("--json", "run", "count", workspace.switches(), "to=25");

        assertThat(outcome.exitedWith(0).out()).containsPattern("""
                        ^\\{"executionId":\\d+,"instanceId":\\d+,"job":"count","status":"COMPLETED",\
                        "exitStatus":"COMPLETED","millis":\\d+,"steps":\\[\\{"name":"store","status":"COMPLETED",\
                        "read":25,"written":25,"filtered":0,"skipped":0,"commits":3,"rollbacks":0,"retries":0,\
                        "millis":\\d+""");
        assertThat(outcome.text("/database")).isEqualTo(workspace.database());
        assertThat(outcome.err()).isEmpty();
    }

    @Test
    void aFailureSaysWhatToRepeatAndTheResumeShowsEarlierWork() throws Exception {
        Path broken = workspace.write("broken", "");
        Outcome failed = workspace.run("run", "count", workspace.switches()).exitedWith(1);

        assertThat(failed.out())
                .contains("Job count: FAILED", "Step store failed:", "Number 35 is broken.", workspace.database())
                .containsPattern("To resume: nightshift --db .* run count switches=")
                .doesNotContain("\tat ");
        assertThat(failed.err()).isEmpty();
        assertThat(workspace.run("show", "1", "--verbose").exitedWith(0).out()).contains("at example.Numbers");

        Files.delete(broken);
        Outcome resumed = workspace.run("restart", "1", "to=50").exitedWith(0);

        assertThat(resumed.out()).contains("earlier attempts had committed 30 read", "50 written in all");
        workspace.assertNumbersStoredUpTo(50);
    }

    @Test
    void aCompletedJobShowsItsFailedStep() {
        Outcome outcome = workspace.run("run", "carry-on", "fail=first").exitedWith(0);

        assertThat(outcome.out()).contains("COMPLETED", "with 1 FAILED step: first", "the ledger is closed");
        assertThat(workspace.run("executions").out()).contains("a step FAILED");
    }

    @Test
    void restartFromAStepRunsItAgainAndIsNotSuggestedTwice() {
        workspace.run("run", "carry-on", "fail=second").exitedWith(1);

        Outcome again = workspace.run("restart", "1", "--from", "first").exitedWith(1);

        assertThat(again.out()).contains("Step first begins", "To resume: nightshift restart 2 --db");
        assertThat(again.out()).doesNotContain("--from");
    }

    @Test
    void onlyNextGoesOnFromAnAbandonedInstance() {
        workspace.run("run", "echo", "fail=echo").exitedWith(1);

        assertThat(workspace.run("abandon", "1", "--json").exitedWith(0).text("/status"))
                .isEqualTo("ABANDONED");
        workspace.run("restart", "1").exitedWith(2);
        workspace.run("run", "echo", "--next").exitedWith(0);
    }

    @Test
    void aSignalBeforeTheRuntimeBootsStillRecordsStopped() throws IOException {
        workspace.write("slow", "");
        var early = new StopRequest();
        early.signal(15);

        Outcome outcome = workspace.run(early, "run", "count", workspace.switches(), "to=5000");

        assertThat(outcome.exitedWith(5).out()).contains("Job count: STOPPED", "To resume:");
    }

    @Test
    void librariesAreSilentUnlessAsked() {
        assertThat(workspace.run("run", "echo", "log=yes").exitedWith(0).err().lines())
                .containsExactly("INFO: from the application", "WARNING: from Nightshift");
        assertThat(workspace.run("run", "echo", "log=yes", "--next", "-v").err())
                .contains("from a library");
    }

    @Test
    void applicationsBeforeAndAfterTheCommandAddUp() throws IOException {
        String xml = Files.readString(workspace.path("app/META-INF/batch-jobs/echo.xml"));
        workspace.write("more/META-INF/batch-jobs/second.xml", xml.replace("job id=\"echo\"", "job id=\"second\""));

        Outcome jobs = workspace.run("jobs", "--app", workspace.path("more").toString());

        assertThat(jobs.exitedWith(0).out()).contains("carry-on", "second");
    }

    @Test
    void aProfileOfTheSettingsFileNamesTheDatabase() throws IOException {
        String url = "jdbc:sqlite:" + workspace.path("night.db");
        Path settings = workspace.write("my.properties", "%night.db=" + url);

        Outcome outcome = Workspace.execute(
                new StopRequest(), "run", "hello", "--config", settings.toString(), "--profile", "night", "--json");

        assertThat(outcome.exitedWith(0).text("/database")).isEqualTo(url);
    }

    @Test
    void noPasswordShowsOnPostgres() {
        String url = PostgresCluster.shared().newDatabase() + "&password=sesame";
        String app = workspace.path("app").toString();

        Outcome failed =
                Workspace.execute(new StopRequest(), "run", "echo", "fail=echo", "--db", url, "--app", app, "-v");

        assertThat(failed.exitedWith(1).out() + failed.err())
                .contains("jdbc:postgresql://127.0.0.1", "password=***")
                .doesNotContain("sesame");
    }
}
