package io.nightshift.persistence.internal;

import static java.util.Objects.requireNonNull;

import io.nightshift.explore.ExecutionSummary;
import jakarta.batch.runtime.BatchStatus;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What a launch reads and writes while it holds back its rivals. */
public final class LaunchTransaction {
    private final Session session;
    private final Owner owner;
    private final List<Long> claimed;

    LaunchTransaction(Session session, Owner owner, List<Long> claimed) {
        this.session = session;
        this.owner = owner;
        this.claimed = claimed;
    }

    /** Holds back other launches of the job. Call it before reading what a rival could change. */
    public void lockJob(String jobName) {
        session.database().lockJob(session.entities(), jobName);
    }

    public StoredInstance instance(long id) {
        return session.entities().find(JobInstanceEntity.class, id).stored();
    }

    /** The instance with that key and run id, or with the highest run id if none is given. */
    public Optional<StoredInstance> instance(String jobName, String key, OptionalLong runId) {
        String condition =
                "job_name = ?1 and job_key = ?2" + (runId.isPresent() ? " and run_id = " + runId.getAsLong() : "");
        return session.first(JobInstanceEntity.class, condition + " order by run_id desc", jobName, key)
                .map(JobInstanceEntity::stored);
    }

    /** The instance of a daily series with the latest date. */
    public Optional<StoredInstance> latestInSeries(String jobName, String seriesKey) {
        return session.first(
                        JobInstanceEntity.class,
                        "job_name = ?1 and series_key = ?2 order by series_date desc, run_id desc",
                        jobName,
                        seriesKey)
                .map(JobInstanceEntity::stored);
    }

    /** For an instance whose executions have been purged, a stand-in with the id 0 that says how it ended. */
    public StoredExecution latestExecution(long instanceId) {
        return session.first(JobExecutionEntity.class, "instance_id = ?1 order by id desc", instanceId)
                .map(JobExecutionEntity::stored)
                .orElseGet(() -> {
                    JobInstanceEntity instance = session.entities().find(JobInstanceEntity.class, instanceId);
                    // A purge may have committed since this transaction first read the row.
                    session.entities().refresh(instance);
                    Instant time = instance.createdAt;
                    return new StoredExecution(
                            0,
                            instanceId,
                            instance.jobName,
                            requireNonNull(instance.purgedStatus),
                            instance.purgedExitCode,
                            time,
                            time,
                            time,
                            time,
                            "");
                });
    }

    /** The live execution that holds the resource, if any. Holds back other launches that want it. */
    public Optional<StoredExecution> lockResource(String name) {
        lockJob("resource:" + name);
        return session.first(
                        JobExecutionEntity.class,
                        Database.LIVE + " and id = (select execution_id from " + session.table("batch_resource")
                                + " where name = ?1)",
                        name)
                .map(JobExecutionEntity::stored);
    }

    /** Gives a locked resource to an execution, until that ends. */
    public void takeResource(String name, long executionId) {
        session.execute(
                "insert into " + session.table("batch_resource")
                        + " (name, execution_id) values (?1, ?2) on conflict (name) do update set execution_id = excluded.execution_id",
                name,
                executionId);
    }

    Session session() {
        return session;
    }

    public Optional<StoredExecution> liveExecution(String jobName) {
        return session.first(JobExecutionEntity.class, Database.LIVE + " and job_name = ?1", jobName)
                .map(JobExecutionEntity::stored);
    }

    public List<StoredParameter> parameters(long executionId) {
        return ExecutionStore.parameters(session, executionId);
    }

    /** The latest attempt at each step and partition of the instance. */
    public List<StoredStep> stepStates(long instanceId) {
        return session.where(StepExecutionEntity.class, "instance_id = ?1 and not superseded", instanceId).stream()
                .map(StepExecutionEntity::stored)
                .toList();
    }

    public Map<String, byte[]> jobContext(long instanceId) {
        return session.where(JobContextEntity.class, "instance_id = ?1", instanceId).stream()
                .collect(Collectors.toMap(row -> row.name, row -> row.value));
    }

    /** The parameters of the instance's latest execution that committed items; none if there is no such execution. */
    public List<StoredParameter> parametersOfLastCommit(long instanceId) {
        return session.first(
                        JobExecutionEntity.class,
                        "instance_id = ?1 and exists (select 1 from " + session.table("batch_step_execution")
                                + " step where step.execution_id = batch_job_execution.id and step.read_count > 0) order by id desc",
                        instanceId)
                .map(execution -> parameters(execution.id))
                .orElse(List.of());
    }

    /** Makes the steps, with their partitions, start from the beginning, and the job go on from {@code restartOn}. */
    public void resetSteps(long instanceId, Collection<String> steps, String restartOn) {
        for (String step : steps) {
            StepStore.supersede(session, instanceId, step, "true");
        }
        session.entities().find(JobInstanceEntity.class, instanceId).restartOn = restartOn;
    }

    public StoredInstance createInstance(
            String jobName, @Nullable InstanceIdentity identity, @Nullable String deployedAs, String definition) {
        var instance = new JobInstanceEntity();
        instance.jobName = jobName;
        instance.runId = 1;
        if (identity != null) {
            instance.jobKey = identity.key();
            instance.runId = identity.runId();
            instance.seriesKey = identity.seriesKey();
            instance.seriesDate = identity.seriesDate();
        }
        instance.createdAt = Instant.now();
        instance.uid = Long.toHexString(instance.createdAt.toEpochMilli()) + "-"
                + Long.toHexString(ThreadLocalRandom.current().nextLong());
        instance.deployedAs = deployedAs;
        instance.definition = definition;
        session.entities().persist(instance);
        session.entities().flush();
        return instance.stored();
    }

    /** Stores the XML that a resumed instance now runs. */
    public void redefine(long instanceId, @Nullable String deployedAs, String definition) {
        JobInstanceEntity instance = session.entities().find(JobInstanceEntity.class, instanceId);
        instance.deployedAs = deployedAs;
        instance.definition = definition;
    }

    /** Records a live execution that this process owns; STARTING if it must wait for a free place. */
    public StoredExecution createExecution(StoredInstance instance, List<StoredParameter> parameters, boolean waiting) {
        JobExecutionEntity execution = newExecution(instance);
        execution.moveTo(waiting ? BatchStatus.STARTING : BatchStatus.STARTED);
        execution.startedAt = waiting ? null : execution.createdAt;
        persist(execution, parameters);
        session.database().claim(execution.id);
        claimed.add(execution.id);
        return execution.stored();
    }

    /** Records that a launch found the instance complete. */
    public StoredExecution createNoop(StoredInstance instance, List<StoredParameter> parameters) {
        JobExecutionEntity execution = newExecution(instance);
        execution.startedAt = execution.createdAt;
        execution.end(BatchStatus.COMPLETED, ExecutionSummary.NOOP);
        persist(execution, parameters);
        return execution.stored();
    }

    private JobExecutionEntity newExecution(StoredInstance instance) {
        var execution = new JobExecutionEntity();
        execution.instanceId = instance.id();
        execution.jobName = instance.jobName();
        execution.createdAt = Instant.now();
        execution.owner = owner.label();
        execution.ownerToken = owner.token();
        execution.ownerMachine = owner.machine();
        execution.ownerPid = owner.pid();
        execution.leaseMillis = owner.lease().toMillis();
        return execution;
    }

    private void persist(JobExecutionEntity execution, List<StoredParameter> parameters) {
        session.entities().persist(execution);
        session.entities().flush();
        int position = 0;
        for (StoredParameter parameter : parameters) {
            var row = new ParameterEntity();
            row.executionId = execution.id;
            row.position = position++;
            row.name = parameter.name();
            row.value = parameter.value();
            row.type = parameter.type();
            row.identifying = parameter.identifying();
            row.defaulted = parameter.defaulted();
            session.entities().persist(row);
        }
    }
}
