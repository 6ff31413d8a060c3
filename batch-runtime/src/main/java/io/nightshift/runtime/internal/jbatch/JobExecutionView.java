package io.nightshift.runtime.internal.jbatch;

import com.ibm.jbatch.container.jobinstance.JobOperatorJobExecution;
import io.nightshift.persistence.internal.StoredExecution;
import jakarta.batch.runtime.BatchStatus;
import java.time.Instant;
import java.util.Date;
import java.util.Map;
import java.util.Properties;
import org.jspecify.annotations.Nullable;

/**
 * An execution for {@code JobOperator}. While it is live, its status and times are read afresh on each call, as code
 * written for JBatch expects when it polls one object.
 */
final class JobExecutionView extends JobOperatorJobExecution {
    private volatile StoredExecution row;

    JobExecutionView(StoredExecution row, Map<String, String> parameters) {
        super(row.id(), row.instanceId());
        this.row = row;
        var properties = new Properties();
        properties.putAll(parameters);
        setJobName(row.jobName());
        setJobParameters(properties);
    }

    private StoredExecution current() {
        if (row.isLive()) {
            row = RepositoryQueries.execution(row.id());
        }
        return row;
    }

    @Override
    public BatchStatus getBatchStatus() {
        return current().status();
    }

    @Override
    public @Nullable String getExitStatus() {
        return current().exitStatus();
    }

    @Override
    public Date getCreateTime() {
        return Date.from(row.createdAt());
    }

    @Override
    public @Nullable Date getStartTime() {
        return date(current().startedAt());
    }

    @Override
    public @Nullable Date getEndTime() {
        return date(current().endedAt());
    }

    @Override
    public Date getLastUpdatedTime() {
        return Date.from(current().updatedAt());
    }

    @Override
    public String toString() {
        return "execution " + row.id() + " of " + row.jobName() + ": " + row.status();
    }

    private static @Nullable Date date(@Nullable Instant time) {
        return time == null ? null : Date.from(time);
    }
}
