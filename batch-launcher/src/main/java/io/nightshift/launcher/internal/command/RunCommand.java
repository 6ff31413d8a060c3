package io.nightshift.launcher.internal.command;

import io.nightshift.launch.JobRequest;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = {
            "Starts a job, or resumes its unfinished instance.",
            "An instance is the job's name with its identifying parameters. Once complete, it does not run again."
        },
        footer = {
            "  nightshift run hello",
            "  nightshift run import-csv input=members.csv table=member skip-limit=10",
            "  nightshift run end-of-day --app shop.jar --next",
            "  nightshift run jobs/cleanup.xml days=30"
        })
final class RunCommand extends LaunchCommand {
    @Parameters(index = "0", paramLabel = "JOB|FILE.xml", description = "A job's name, or a job XML file.")
    private String job = "";

    @Parameters(index = "1..*", paramLabel = "name=value", description = "The job's parameters.")
    private List<String> parameters = List.of();

    @Option(
            names = "--next",
            description = "Makes a new instance if the latest is complete or abandoned. An unfinished one is resumed.")
    private boolean next;

    @Override
    JobRequest request(Session session) {
        JobRequest request = Requests.job(job).with(Requests.parameters(parameters));
        return next ? request.next() : request;
    }

    @Override
    String resumeCommand(Session session, long executionId, List<String> more) {
        return session.sameCommand(more);
    }
}
