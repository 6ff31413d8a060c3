package io.nightshift.launcher.internal.command;

import io.nightshift.launcher.internal.output.Json;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = "Asks a running execution to stop after its current chunk.",
        footer = {"  nightshift stop 7", "  nightshift stop 7 --wait"})
final class StopCommand implements Action {
    private static final long POLL_MILLIS = 100;

    @Parameters(paramLabel = "EXECUTION", description = "The execution's id.")
    private long id;

    @Option(names = "--wait", description = "Waits until it has ended, and shows it.")
    private boolean await;

    @Override
    public int run(Session session) throws InterruptedException {
        session.execution(id);
        session.runtime().operations().stop(id);
        if (await) {
            // The execution may be in another process, so only the repository can tell.
            while (session.execution(id).endedAt() == null) {
                Thread.sleep(POLL_MILLIS);
            }
            new ExecutionReport(session, session.execution(id)).inFull();
        } else {
            session.answer(
                    () -> new Json()
                            .with("executionId", id)
                            .with("status", session.execution(id).status())
                            .with("database", session.database()),
                    () -> "Execution " + id + " in " + session.database() + " stops after its current chunk.\n"
                            + "To check: " + session.command("show", id));
        }
        return Exit.OK;
    }
}
