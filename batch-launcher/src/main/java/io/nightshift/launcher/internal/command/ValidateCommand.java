package io.nightshift.launcher.internal.command;

import io.nightshift.launcher.internal.output.Json;
import io.nightshift.launcher.internal.output.Safe;
import io.nightshift.launcher.internal.output.Words;
import io.nightshift.operations.JobDescription;
import io.nightshift.operations.JobOperations;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        description = "Checks a job, or every job, without running it.",
        footer = {"  nightshift validate --app shop.jar", "  nightshift validate jobs/cleanup.xml days=30"})
final class ValidateCommand implements Action {
    @Parameters(index = "0", arity = "0..1", paramLabel = "JOB|FILE.xml", description = "The job to check.")
    private @Nullable String job;

    @Parameters(index = "1..*", paramLabel = "name=value", description = "Parameters to check with it.")
    private List<String> parameters = List.of();

    @Override
    public int run(Session session) {
        Map<String, String> values = Requests.parameters(parameters);
        JobOperations operations = session.runtime().operations();
        List<String> jobs = job != null
                ? List.of(job)
                : operations.jobs().stream().map(JobDescription::name).toList();
        var problems = new LinkedHashMap<String, List<String>>();
        jobs.forEach(name ->
                problems.put(name, operations.validate(Requests.job(name).with(values))));
        session.answer(() -> json(problems), () -> text(problems));
        return problems.values().stream().allMatch(List::isEmpty) ? Exit.OK : Exit.BAD_REQUEST;
    }

    private static List<Json> json(Map<String, List<String>> problems) {
        return problems.entrySet().stream()
                .map(entry -> new Json()
                        .with("job", entry.getKey())
                        .with("valid", entry.getValue().isEmpty())
                        .with("problems", entry.getValue()))
                .toList();
    }

    private static String text(Map<String, List<String>> problems) {
        var text = new StringJoiner("\n");
        problems.forEach((name, found) -> {
            text.add(Safe.line(name) + ": " + (found.isEmpty() ? "valid" : Words.count(found.size(), "problem")));
            found.forEach(problem -> text.add("  " + Safe.line(problem)));
        });
        return text.toString();
    }
}
