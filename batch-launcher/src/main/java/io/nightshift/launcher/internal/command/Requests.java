package io.nightshift.launcher.internal.command;

import io.nightshift.InvalidRequestException;
import io.nightshift.launch.JobRequest;
import io.nightshift.launcher.internal.output.Safe;
import io.nightshift.spi.Passwords;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Reads the arguments that several commands share. */
final class Requests {
    private Requests() {}

    /** A word that ends in {@code .xml} or has a directory is a file; any other is a deployed job. */
    static JobRequest job(String job) {
        boolean isFile = job.toLowerCase(Locale.ROOT).endsWith(".xml") || job.contains("/");
        return isFile ? JobRequest.ofFile(Path.of(job)) : JobRequest.of(job);
    }

    /** Splits each argument at its first {@code =}, and leaves the value as it is. */
    static Map<String, String> parameters(List<String> assignments) {
        var parameters = new LinkedHashMap<String, String>();
        for (String assignment : assignments) {
            int split = assignment.indexOf('=');
            if (split < 1) {
                throw new InvalidRequestException("Expected a parameter as name=value, found '"
                        + Safe.line(Passwords.maskArgument(assignment)) + "'. Quote a value that holds spaces.");
            }
            String name = assignment.substring(0, split);
            if (parameters.put(name, assignment.substring(split + 1)) != null) {
                throw new InvalidRequestException(
                        "Parameter '" + Safe.line(name) + "' is given more than once. Keep one value.");
            }
        }
        return parameters;
    }

    /** Checks a {@code --limit}. A page is held in memory, and is fetched with one more to see if another follows. */
    static int pageSize(int limit) {
        if (limit < 1 || limit > 10_000) {
            throw new InvalidRequestException("--limit: expected 1 to 10000, found " + limit + ".");
        }
        return limit;
    }
}
