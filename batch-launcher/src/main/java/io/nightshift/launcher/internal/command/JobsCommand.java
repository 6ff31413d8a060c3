package io.nightshift.launcher.internal.command;

import io.nightshift.InvalidRequestException;
import io.nightshift.launcher.internal.output.Json;
import io.nightshift.launcher.internal.output.Listings;
import io.nightshift.operations.JobDescription;
import io.nightshift.operations.JobOperations;
import io.nightshift.spi.Names;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = "Lists the jobs with their parameters, or explains one.",
        footer = {"  nightshift jobs --app shop.jar", "  nightshift jobs import-csv", "  nightshift jobs hello --xml"})
final class JobsCommand implements Action {
    @Parameters(paramLabel = "JOB", arity = "0..1", description = "The job to explain.")
    private @Nullable String name;

    @Option(names = "--xml", description = "Prints the job's XML; for a job built in Java, the XML it compiles to.")
    private boolean xml;

    @Override
    public int run(Session session) {
        if (name == null && xml) {
            throw new InvalidRequestException("--xml needs a job's name, as in: nightshift jobs hello --xml");
        }
        JobOperations operations = session.runtime().operations();
        if (name == null) {
            List<JobDescription> jobs = operations.jobs();
            session.answer(() -> jobs.stream().map(Json::of).toList(), () -> Listings.jobs(jobs));
        } else if (xml) {
            String definition = operations.jobXml(name);
            session.answer(() -> new Json().with("name", name).with("xml", definition), () -> definition);
        } else {
            JobDescription job = find(name, operations.jobs());
            session.answer(() -> Json.of(job), () -> Listings.job(job));
        }
        return Exit.OK;
    }

    private static JobDescription find(String name, List<JobDescription> jobs) {
        List<String> names = jobs.stream().map(JobDescription::name).toList();
        if (!names.contains(name)) {
            throw new InvalidRequestException("There is no job '" + name + "'." + Names.hint(name, names));
        }
        return jobs.get(names.indexOf(name));
    }
}
