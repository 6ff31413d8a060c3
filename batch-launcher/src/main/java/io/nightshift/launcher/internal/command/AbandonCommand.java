package io.nightshift.launcher.internal.command;

import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        description = "Ends an unfinished instance for good. What it committed stays.",
        footer = "  nightshift abandon 7")
final class AbandonCommand implements Action {
    @Parameters(paramLabel = "EXECUTION", description = "The execution's id.")
    private long id;

    @Override
    public int run(Session session) {
        session.execution(id);
        session.runtime().operations().abandon(id);
        new ExecutionReport(session, session.execution(id))
                .withMessage("The instance is abandoned. What it committed stays. 'run --next' makes a new one.");
        return Exit.OK;
    }
}
