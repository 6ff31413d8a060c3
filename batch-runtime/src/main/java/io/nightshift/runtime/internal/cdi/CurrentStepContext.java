package io.nightshift.runtime.internal.cdi;

import io.nightshift.runtime.internal.jbatch.StepExecutions;
import jakarta.batch.runtime.BatchStatus;
import jakarta.batch.runtime.Metric;
import jakarta.batch.runtime.context.StepContext;
import java.io.Serializable;
import java.util.Properties;
import org.jspecify.annotations.Nullable;

/** The injectable {@link StepContext}. */
final class CurrentStepContext extends Following implements StepContext {
    @Override
    public String getStepName() {
        return step().standardContext().getStepName();
    }

    @Override
    public long getStepExecutionId() {
        return step().standardContext().getStepExecutionId();
    }

    @Override
    public @Nullable Serializable getPersistentUserData() {
        return step().standardContext().getPersistentUserData();
    }

    @Override
    public void setPersistentUserData(@Nullable Serializable data) {
        step().standardContext().setPersistentUserData(data);
    }

    @Override
    public @Nullable Object getTransientUserData() {
        return step().standardContext().getTransientUserData();
    }

    @Override
    public void setTransientUserData(@Nullable Object data) {
        step().standardContext().setTransientUserData(data);
    }

    @Override
    public Properties getProperties() {
        return step().standardContext().getProperties();
    }

    @Override
    public BatchStatus getBatchStatus() {
        return step().standardContext().getBatchStatus();
    }

    @Override
    public @Nullable String getExitStatus() {
        return step().standardContext().getExitStatus();
    }

    @Override
    public void setExitStatus(@Nullable String status) {
        step().standardContext().setExitStatus(status);
    }

    @Override
    public @Nullable Exception getException() {
        return step().blame().latest();
    }

    @Override
    public Metric[] getMetrics() {
        return StepExecutions.metrics(step().tally());
    }
}
