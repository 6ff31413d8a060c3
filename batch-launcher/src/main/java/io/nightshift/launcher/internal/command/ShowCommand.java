package io.nightshift.launcher.internal.command;

import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        description = "Shows an execution with its steps, partitions and failures.",
        footer = {"  nightshift show 7", "  nightshift show 7 --verbose"})
final class ShowCommand implements Action {
    @Parameters(paramLabel = "EXECUTION", description = "The execution's id.")
    private long id;

    @Override
    public int run(Session session) {
        new ExecutionReport(session, session.execution(id)).inFull();
        return Exit.OK;
    }
}
