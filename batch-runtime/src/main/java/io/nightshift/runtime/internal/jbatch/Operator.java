package io.nightshift.runtime.internal.jbatch;

import com.ibm.jbatch.container.api.impl.JobOperatorImplDelegate;
import io.nightshift.runtime.internal.Engine;
import io.nightshift.runtime.internal.execution.PartitionPlans;
import jakarta.batch.operations.JobRestartException;
import jakarta.batch.operations.JobStartException;
import jakarta.batch.operations.NoSuchJobException;
import jakarta.batch.runtime.JobInstance;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import org.jspecify.annotations.Nullable;

/** JBatch's operator on Nightshift's kernel, with plain refusals and the standard's answers where JBatch strays. */
public final class Operator extends JobOperatorImplDelegate {
    private final Engine engine;

    public Operator(Engine engine) {
        this.engine = engine;
    }

    @Override
    public long start(String jobName, @Nullable Properties parameters) {
        try {
            return super.start(jobName, parameters == null ? null : textOnly(parameters));
        } catch (JobStartException e) {
            throw e.getCause() instanceof JobStartException refusal ? refusal : e;
        }
    }

    @Override
    public long restart(long executionId, @Nullable Properties parameters) {
        try {
            return super.restart(executionId, parameters == null ? null : textOnly(parameters));
        } catch (JobRestartException e) {
            throw e.getCause() instanceof JobRestartException refusal ? refusal : e;
        }
    }

    /** Empty, rather than an exception, for a known job that is not running. */
    @Override
    public List<Long> getRunningExecutions(String jobName) {
        var running = new ArrayList<>(new PersistenceService().jobOperatorGetRunningExecutions(jobName));
        if (running.isEmpty()) {
            requireKnown(jobName);
        }
        return running;
    }

    /** Empty, rather than an exception, past the last page. */
    @Override
    public List<JobInstance> getJobInstances(String jobName, int start, int count) {
        try {
            return super.getJobInstances(jobName, start, count);
        } catch (NoSuchJobException e) {
            requireKnown(jobName);
            return new ArrayList<>();
        }
    }

    private void requireKnown(String jobName) {
        if (engine.platform().repository().instances().ids(jobName, 0, 1).isEmpty()) {
            throw new NoSuchJobException("No job '" + jobName + "' has run.");
        }
    }

    private static Properties textOnly(Properties parameters) {
        var text = new Properties();
        text.putAll(PartitionPlans.text(parameters));
        return text;
    }
}
