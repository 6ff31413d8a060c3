package io.nightshift.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import io.nightshift.launcher.internal.command.StopRequest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What is answered before any runtime boots. */
class UsageTest {
    @Test
    void helpListsCommandsExitCodesAndExamples() {
        assertThat(run("--help").exitedWith(0).out())
                .contains("run ", "restart ", "rejects ", "Already running", "nightshift run import-csv");
    }

    @ParameterizedTest
    @ValueSource(strings = {"run", "restart", "stop", "abandon", "show", "executions", "rejects", "jobs", "validate"})
    void everyCommandHasHelpWithAnExample(String command) {
        String help = run(command, "--help").exitedWith(0).out();

        assertThat(help).contains("--db", "Examples:\n  nightshift " + command);
        assertThat(run("help", command).out()).isEqualTo(help);
    }

    @Test
    void completionKnowsCommandsAndOptions() {
        assertThat(run("completion").exitedWith(0).out()).contains("complete -F", "executions", "--from", "--db");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            value = {
                "--profile night|Name a command",
                "rnu hello|Did you mean 'run'?",
                "run hello --nxet|Did you mean '--next'?",
                "run|Missing required parameter",
                "run hello chunk|name=value, found 'chunk'",
                "run hello =5|name=value, found '=5'",
                "run hello a=1 a=1|'a' is given more than once",
                "run hello a=\ufffd|LC_ALL=C.UTF-8",
                "show seven|'seven'",
                "executions --limit 0|--limit",
                "executions --status lost|FAILED",
                "jobs --xml|needs a job's name",
                "rejects 1 --export x.csv --limit 5|Leave out --limit"
            })
    void badUsageExitsWith2AndOneJsonValue(String line, String explanation) {
        Outcome outcome = run((line + " --json").split(" ", -1)).exitedWith(2);

        assertThat(outcome.text("/error")).contains(explanation);
        assertThat(outcome.err()).contains(explanation).doesNotContain("\tat ");
    }

    @Test
    void aMisplacedUrlDoesNotShowItsPassword() {
        Outcome outcome = run("show", "1", "jdbc:postgresql://127.0.0.1/x?password=open sesame&ssl=true", "--json");

        assertThat(outcome.exitedWith(2).out() + outcome.err())
                .contains("password=***&ssl=true")
                .doesNotContain("open", "sesame");
    }

    private static Outcome run(String... arguments) {
        return Workspace.execute(new StopRequest(), arguments);
    }
}
