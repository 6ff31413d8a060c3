package io.nightshift.operations;

import io.nightshift.InvalidRequestException;
import io.nightshift.launch.JobRequest;
import java.util.List;

/** Lists, checks, stops and abandons jobs. Thread-safe, and injectable. */
public interface JobOperations {
    /** The deployed jobs, by name. One whose definition cannot be read is listed with that problem. */
    List<JobDescription> jobs();

    /** What is wrong with a job, each problem with its file and line. Parameters that are not given stay unchecked. */
    List<String> validate(JobRequest request);

    /**
     * A deployed job's XML; for a job built in Java, the XML that it compiles to.
     *
     * @throws InvalidRequestException if there is no such job
     */
    String jobXml(String jobName);

    /**
     * Asks a live execution, in any process, to stop after its current chunks. Does not wait.
     *
     * @throws InvalidRequestException if there is no such execution, or it is not running
     */
    void stop(long executionId);

    /**
     * Ends an unfinished instance for good. What it committed stays.
     *
     * @throws InvalidRequestException if there is no such execution, or it is running
     */
    void abandon(long executionId);

    /** The repository's database as it may be shown: a JDBC URL without credentials. */
    String database();
}
