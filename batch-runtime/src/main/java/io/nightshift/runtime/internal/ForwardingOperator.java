package io.nightshift.runtime.internal;

import jakarta.batch.operations.JobOperator;
import jakarta.batch.runtime.JobExecution;
import jakarta.batch.runtime.JobInstance;
import jakarta.batch.runtime.StepExecution;
import java.util.List;
import java.util.Properties;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The base of each boot's entry for {@code BatchRuntime}, which needs a class that it can make itself. */
public abstract class ForwardingOperator implements JobOperator {
    protected ForwardingOperator() {}

    /** The operator of the running engine. */
    protected abstract JobOperator operator();

    @Override
    public Set<String> getJobNames() {
        return operator().getJobNames();
    }

    @Override
    public int getJobInstanceCount(String jobName) {
        return operator().getJobInstanceCount(jobName);
    }

    @Override
    public List<JobInstance> getJobInstances(String jobName, int start, int count) {
        return operator().getJobInstances(jobName, start, count);
    }

    @Override
    public List<Long> getRunningExecutions(String jobName) {
        return operator().getRunningExecutions(jobName);
    }

    @Override
    public Properties getParameters(long executionId) {
        return operator().getParameters(executionId);
    }

    @Override
    public long start(String jobName, @Nullable Properties parameters) {
        return operator().start(jobName, parameters);
    }

    @Override
    public long restart(long executionId, @Nullable Properties parameters) {
        return operator().restart(executionId, parameters);
    }

    @Override
    public void stop(long executionId) {
        operator().stop(executionId);
    }

    @Override
    public void abandon(long executionId) {
        operator().abandon(executionId);
    }

    @Override
    public JobInstance getJobInstance(long executionId) {
        return operator().getJobInstance(executionId);
    }

    @Override
    public List<JobExecution> getJobExecutions(JobInstance instance) {
        return operator().getJobExecutions(instance);
    }

    @Override
    public JobExecution getJobExecution(long executionId) {
        return operator().getJobExecution(executionId);
    }

    @Override
    public List<StepExecution> getStepExecutions(long executionId) {
        return operator().getStepExecutions(executionId);
    }
}
