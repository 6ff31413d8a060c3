package io.nightshift.job;

import io.nightshift.context.ExecutionContexts;
import io.nightshift.parameter.JobParameters;
import java.util.Map;
import javax.sql.DataSource;

/** What a factory may build its artifact from. */
public interface ArtifactSetup extends ExecutionContexts {
    JobParameters parameters();

    /** This partition's properties in the plan; empty if the step is not partitioned. */
    Map<String, String> partition();

    /** The job's database. Its connections take part in the step's transactions. */
    DataSource dataSource();

    /** A CDI bean, or else a new injected instance of the class. A dependent one is destroyed when the step ends. */
    <T> T bean(Class<T> type);
}
