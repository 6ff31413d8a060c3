package io.nightshift.tasklet;

import io.nightshift.context.ExecutionContexts;
import io.nightshift.parameter.JobParameters;
import javax.sql.DataSource;

/** What a tasklet knows of its step, and what it adds to it. Counts take effect when the call commits. */
public interface StepContribution extends ExecutionContexts {
    JobParameters parameters();

    /** The job's database. Its connections take part in the call's transaction. */
    DataSource dataSource();

    void addRead(long items);

    void addWritten(long items);

    void addFiltered(long items);

    /** Sets the exit status on which the step's transitions decide. */
    void setExitStatus(String exitStatus);
}
