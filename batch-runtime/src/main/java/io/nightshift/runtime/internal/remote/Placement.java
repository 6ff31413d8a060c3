package io.nightshift.runtime.internal.remote;

import static java.util.Objects.requireNonNullElse;

import io.nightshift.InvalidRequestException;
import io.nightshift.operations.Worker;
import io.nightshift.parameter.ParameterSpec;
import io.nightshift.persistence.internal.sqlite.SqliteUrls;
import io.nightshift.runtime.internal.Settings;
import io.nightshift.runtime.internal.definition.JobDefinition;
import io.nightshift.runtime.internal.execution.JobRun;
import io.nightshift.runtime.internal.execution.Loan;
import io.nightshift.spi.Secrets;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Where the settings have a job run. A run that sends nothing to workers loads no other class of this package.
 *
 * @param jobPool the pool that runs the whole job, if any
 * @param stepPools the pools that run partitions, by step
 */
public record Placement(@Nullable String jobPool, Map<String, String> stepPools) {
    private static final String SUFFIX = ".workers";

    public static Placement of(Settings settings, JobDefinition job) {
        String prefix = prefix(job);
        var steps = new HashMap<String, String>();
        for (String rest : settings.keysAfter(prefix + ".step.")) {
            String pool = rest.endsWith(SUFFIX) ? pool(settings, prefix + ".step." + rest) : null;
            if (pool != null) {
                steps.put(rest.substring(0, rest.length() - SUFFIX.length()), pool);
            }
        }
        return new Placement(pool(settings, prefix + SUFFIX), steps);
    }

    /** On a worker, the settings of the process that launched the job hold. */
    public static Placement of(JobRun run) {
        Loan loan = run.loan();
        return loan != null
                ? new Placement(null, loan.properties())
                : of(run.engine().platform().settings(), run.admitted().definition());
    }

    private static String prefix(JobDefinition job) {
        return "job." + requireNonNullElse(job.deployedAs(), job.name());
    }

    private static @Nullable String pool(Settings settings, String key) {
        String value = settings.list(key).isEmpty()
                ? "false"
                : settings.find(key, String::strip).orElseThrow();
        if (!value.equals("false") && !Worker.Options.POOL.matcher(value).matches()) {
            throw new InvalidRequestException("Setting '" + key
                    + "': expected true, false, or a pool's name of lower-case letters, digits and hyphens, found \""
                    + value + "\".");
        }
        return value.equals("false") ? null : value.equals("true") ? Worker.DEFAULT_POOL : value;
    }

    /**
     * Refuses a launch that no worker could serve.
     *
     * @param parameters as given, with secrets' references not followed
     */
    public void require(Settings settings, JobDefinition job, Map<String, String> parameters) {
        if (jobPool == null && stepPools.isEmpty()) {
            return;
        }
        for (String step : stepPools.keySet()) {
            try {
                if (!job.step(step).hasPartitions()) {
                    throw new InvalidRequestException("The step has no partitions. Partition it, or set " + prefix(job)
                            + SUFFIX + " to send the whole job.");
                }
            } catch (InvalidRequestException e) {
                throw new InvalidRequestException(
                        "Setting '" + prefix(job) + ".step." + step + SUFFIX + "': " + e.getMessage(), e);
            }
        }
        for (ParameterSpec spec : job.parameters()) {
            String value = parameters.getOrDefault(spec.name(), "");
            if (spec.isSecret() && !value.isEmpty() && !Secrets.isReference(value)) {
                throw new InvalidRequestException(
                        "Job '" + job.name() + "', parameter '" + spec.name()
                                + "': a secret value is neither stored nor sent to workers. Give it as env:VARIABLE or file:PATH, which each worker follows for itself.");
            }
        }
        requireBroker(settings);
    }

    /** Checks all that can be checked of the broker without connecting. */
    public static void requireBroker(Settings settings) {
        if (settings.database().url().startsWith(SqliteUrls.PREFIX)) {
            throw new InvalidRequestException("Workers need a PostgreSQL repository that they all reach, and "
                    + settings.database().shown() + " is a SQLite file. Name one with --db.");
        }
        if (settings.findSecret("broker").isEmpty()) {
            throw new InvalidRequestException(
                    "Workers need a broker. Set 'broker' (NIGHTSHIFT_BROKER) to its URL, such as tcp://HOST:61616.");
        }
        try {
            new Broker(settings).close();
        } catch (NoClassDefFoundError e) {
            throw new InvalidRequestException(
                    "Workers need org.apache.artemis:artemis-jakarta-client and tools.jackson.core:jackson-core. Add both to the application.",
                    e);
        }
    }
}
