package io.nightshift.launcher.internal.command;

import io.nightshift.launcher.internal.output.Json;
import picocli.AutoComplete;
import picocli.CommandLine.Command;

@Command(description = "Prints a completion script for bash and zsh.", footer = "  source <(nightshift completion)")
final class CompletionCommand implements Action {
    @Override
    public int run(Session session) {
        String script = AutoComplete.bash("nightshift", Grammar.whole());
        session.answer(() -> new Json().with("script", script), () -> script);
        return Exit.OK;
    }
}
