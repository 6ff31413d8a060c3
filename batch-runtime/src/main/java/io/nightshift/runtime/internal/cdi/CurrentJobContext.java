package io.nightshift.runtime.internal.cdi;

import jakarta.batch.runtime.BatchStatus;
import jakarta.batch.runtime.context.JobContext;
import java.util.Properties;
import org.jspecify.annotations.Nullable;

/** The injectable {@link JobContext}. */
final class CurrentJobContext extends Following implements JobContext {
    @Override
    public String getJobName() {
        return strand().standardContext().getJobName();
    }

    @Override
    public long getInstanceId() {
        return strand().standardContext().getInstanceId();
    }

    @Override
    public long getExecutionId() {
        return strand().standardContext().getExecutionId();
    }

    @Override
    public @Nullable Object getTransientUserData() {
        return strand().standardContext().getTransientUserData();
    }

    @Override
    public void setTransientUserData(@Nullable Object data) {
        strand().standardContext().setTransientUserData(data);
    }

    @Override
    public Properties getProperties() {
        return strand().standardContext().getProperties();
    }

    @Override
    public BatchStatus getBatchStatus() {
        return strand().standardContext().getBatchStatus();
    }

    @Override
    public @Nullable String getExitStatus() {
        return strand().standardContext().getExitStatus();
    }

    @Override
    public void setExitStatus(@Nullable String status) {
        strand().standardContext().setExitStatus(status);
    }
}
