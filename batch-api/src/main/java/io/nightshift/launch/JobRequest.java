package io.nightshift.launch;

import io.nightshift.job.Job;
import java.nio.file.Path;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What to run, and with which parameters. Immutable.
 *
 * @param parameters values as text; they are never evaluated as expressions
 * @param nextInstance whether to go on to a new instance if the latest is over
 * @param fromStep the step at which a restart begins afresh, or null to resume at the checkpoint
 */
public record JobRequest(
        Target target,
        Map<String, String> parameters,
        boolean nextInstance,
        @Nullable String fromStep) {
    /** Where the job comes from. */
    public sealed interface Target {}

    /** A deployed job: {@code META-INF/batch-jobs/NAME.xml}, or a job bean of that name. */
    public record Deployed(String name) implements Target {}

    /** A job XML file. */
    public record XmlFile(Path path) implements Target {}

    /** A job that need not be deployed. To resume it, make the same request again. */
    public record Defined(Job job) implements Target {}

    /** One step of a deployed job, as a job of its own named {@code JOB.STEP}. Meant for tests. */
    public record SingleStep(String jobName, String step) implements Target {}

    /** The instance of an earlier execution. */
    public record Restart(long executionId) implements Target {}

    public JobRequest {
        parameters = Collections.unmodifiableMap(new LinkedHashMap<>(parameters));
    }

    /** Requests a deployed job. */
    public static JobRequest of(String jobName) {
        return new JobRequest(new Deployed(jobName), Map.of(), false, null);
    }

    /** Requests a job that was built in Java. */
    public static JobRequest of(Job job) {
        return new JobRequest(new Defined(job), Map.of(), false, null);
    }

    /** Requests one step of a deployed job. */
    public static JobRequest ofStep(String jobName, String step) {
        return new JobRequest(new SingleStep(jobName, step), Map.of(), false, null);
    }

    /** Requests the job in an XML file. */
    public static JobRequest ofFile(Path jobXml) {
        return new JobRequest(new XmlFile(jobXml), Map.of(), false, null);
    }

    /** Resumes an execution's instance. It inherits the parameters; those given here override them. */
    public static JobRequest restart(long executionId) {
        return new JobRequest(new Restart(executionId), Map.of(), false, null);
    }

    /** Adds a parameter. The value's {@code toString()} is its text, which suits numbers, dates, instants and paths. */
    public JobRequest with(String name, Object value) {
        return with(Map.of(name, value));
    }

    /** Adds parameters. */
    public JobRequest with(Map<String, ?> values) {
        var all = new LinkedHashMap<>(parameters);
        values.forEach((name, value) -> all.put(name, value.toString()));
        return new JobRequest(target, all, nextInstance, fromStep);
    }

    /** Makes a new instance if the latest is complete or abandoned. An unfinished one is still resumed. */
    public JobRequest next() {
        return new JobRequest(target, parameters, true, fromStep);
    }

    /** Makes a restart run this step, and every step after it, from the beginning. */
    public JobRequest from(String step) {
        return new JobRequest(target, parameters, nextInstance, step);
    }
}
