package io.nightshift.runtime.internal.jbatch;

import com.ibm.jbatch.container.jobinstance.JobInstanceImpl;
import com.ibm.jbatch.container.services.IJobExecution;
import com.ibm.jbatch.container.services.IPersistenceManagerService;
import com.ibm.jbatch.container.status.JobStatus;
import io.nightshift.persistence.internal.Repository;
import io.nightshift.persistence.internal.StepSummaries;
import io.nightshift.persistence.internal.StoredExecution;
import io.nightshift.persistence.internal.StoredInstance;
import io.nightshift.persistence.internal.StoredParameter;
import io.nightshift.persistence.internal.StoredStep;
import io.nightshift.runtime.internal.Engine;
import jakarta.batch.operations.NoSuchJobExecutionException;
import jakarta.batch.operations.NoSuchJobInstanceException;
import jakarta.batch.runtime.StepExecution;
import java.sql.Timestamp;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The half of JBatch's persistence service that answers its {@code JobOperator}. */
abstract class RepositoryQueries extends JBatchServices.Stateless implements IPersistenceManagerService {
    private static final String NO_TAG = "NOTSET";

    static Repository repository() {
        return Engine.current().platform().repository();
    }

    /** The execution, after recovery has had its look at one that seems to be live. */
    static StoredExecution execution(long id) {
        Supplier<StoredExecution> find = () -> repository()
                .executions()
                .find(id)
                .orElseThrow(() -> new NoSuchJobExecutionException("There is no execution " + id + "."));
        StoredExecution execution = find.get();
        if (!execution.isLive() || Engine.current().running().find(id).isPresent()) {
            return execution;
        }
        Engine.current().running().recoverOthers();
        return find.get();
    }

    private static IJobExecution view(StoredExecution execution) {
        return new JobExecutionView(
                execution, StoredParameter.values(repository().executions().parameters(execution.id())));
    }

    static JobStatus storedStatus(long instanceId) {
        StoredInstance stored = repository()
                .instances()
                .find(instanceId)
                .orElseThrow(() -> new NoSuchJobInstanceException("There is no job instance " + instanceId + "."));
        var instance = new JobInstanceImpl(instanceId, stored.definition());
        instance.setJobName(stored.jobName());
        var status = new JobStatus(instanceId);
        status.setJobInstance(instance);
        return status;
    }

    @Override
    public int jobOperatorGetJobInstanceCount(String jobName) {
        return repository().instances().count(jobName);
    }

    @Override
    public int jobOperatorGetJobInstanceCount(String jobName, String tag) {
        return jobOperatorGetJobInstanceCount(jobName);
    }

    @Override
    public Map<Long, String> jobOperatorGetExternalJobInstanceData() {
        return repository().instances().newestByJob();
    }

    @Override
    public List<Long> jobOperatorGetJobInstanceIds(String jobName, int start, int count) {
        return repository().instances().ids(jobName, start, count);
    }

    @Override
    public List<Long> jobOperatorGetJobInstanceIds(String jobName, String tag, int start, int count) {
        return jobOperatorGetJobInstanceIds(jobName, start, count);
    }

    @Override
    public @Nullable Timestamp jobOperatorQueryJobExecutionTimestamp(long executionId, TimestampType type) {
        StoredExecution execution = execution(executionId);
        Instant time = switch (type) {
            case CREATE -> execution.createdAt();
            case STARTED -> execution.startedAt();
            case LAST_UPDATED -> execution.updatedAt();
            case END -> execution.endedAt();
        };
        return time == null ? null : Timestamp.from(time);
    }

    @Override
    public String jobOperatorQueryJobExecutionBatchStatus(long executionId) {
        return execution(executionId).status().name();
    }

    @Override
    public @Nullable String jobOperatorQueryJobExecutionExitStatus(long executionId) {
        return execution(executionId).exitStatus();
    }

    @Override
    public long jobOperatorQueryJobExecutionJobInstanceId(long executionId) {
        return getJobInstanceIdByExecutionId(executionId);
    }

    @Override
    public long getJobInstanceIdByExecutionId(long executionId) {
        return execution(executionId).instanceId();
    }

    @Override
    public IJobExecution jobOperatorGetJobExecution(long executionId) {
        return view(execution(executionId));
    }

    @Override
    public List<IJobExecution> jobOperatorGetJobExecutions(long instanceId) {
        Engine.current().running().recoverOthers();
        return repository().executions().ofInstance(instanceId).stream()
                .map(RepositoryQueries::view)
                .toList();
    }

    @Override
    public long getMostRecentExecutionId(long instanceId) {
        return repository().executions().ofInstance(instanceId).stream()
                .mapToLong(StoredExecution::id)
                .max()
                .orElse(-1);
    }

    @Override
    public Set<Long> jobOperatorGetRunningExecutions(String jobName) {
        Engine.current().running().recoverOthers();
        return repository().executions().live(jobName).stream()
                .map(StoredExecution::id)
                .collect(Collectors.toCollection(TreeSet::new));
    }

    @Override
    public Properties getParameters(long executionId) {
        return jobOperatorGetJobExecution(executionId).getJobParameters();
    }

    @Override
    public JobStatus getJobStatusFromExecution(long executionId) {
        return storedStatus(getJobInstanceIdByExecutionId(executionId));
    }

    @Override
    public List<StepExecution> getStepExecutionsForJobExecution(long executionId) {
        return new ArrayList<>(StepSummaries.families(repository().steps().ofExecution(executionId)).stream()
                .map(family -> StepExecutions.of(family.step(), family.tally()))
                .toList());
    }

    @Override
    public StepExecution getStepExecutionByStepExecutionId(long stepExecutionId) {
        StoredStep step = repository().steps().find(stepExecutionId).orElseThrow();
        return StepExecutions.of(step, step.progress().tally());
    }

    @Override
    public Map<String, StepExecution> getMostRecentStepExecutionsForJobInstance(long instanceId) {
        var latest = new HashMap<String, StepExecution>();
        repository()
                .executions()
                .ofInstance(instanceId)
                .forEach(execution -> getStepExecutionsForJobExecution(execution.id())
                        .forEach(step -> latest.put(step.getStepName(), step)));
        return latest;
    }

    @Override
    public String getJobCurrentTag(long instanceId) {
        return NO_TAG;
    }

    @Override
    public String getTagName(long executionId) {
        return NO_TAG;
    }

    @Override
    public void purge(String tag) {
        throw new UnsupportedOperationException("Instances carry no application tag to purge by.");
    }
}
