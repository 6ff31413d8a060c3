package io.nightshift.launcher.internal.command;

import io.nightshift.launch.JobRequest;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = "Resumes a failed or stopped execution.",
        footer = {
            "  nightshift restart 7",
            "  nightshift restart 7 skip-limit=5",
            "  nightshift restart 7 --from report"
        })
final class RestartCommand extends LaunchCommand {
    @Parameters(index = "0", paramLabel = "EXECUTION", description = "The execution's id.")
    private long id;

    @Parameters(
            index = "1..*",
            paramLabel = "name=value",
            description = "Parameters to change; the rest are inherited.")
    private List<String> parameters = List.of();

    @Option(
            names = "--from",
            paramLabel = "STEP",
            description = "Runs this step and those after it from their beginning. What they committed is not undone.")
    private @Nullable String from;

    @Override
    JobRequest request(Session session) {
        JobRequest request = JobRequest.restart(id).with(Requests.parameters(parameters));
        session.execution(id);
        return from == null ? request : request.from(from);
    }

    /** Not the same command: a repeated {@code --from} would do committed work again. */
    @Override
    String resumeCommand(Session session, long executionId, List<String> more) {
        return session.restartCommand(executionId, more);
    }
}
