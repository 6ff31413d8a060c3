package io.nightshift.persistence.internal;

import io.nightshift.explore.ExecutionSummary;
import jakarta.batch.runtime.BatchStatus;
import java.sql.SQLException;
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
        session.database().lockJobSoon(session, jobName);
    }

    public StoredInstance instance(long id) {
        return firstInstance("id = ?1", id).orElseThrow();
    }

    /** The instance with that key and run id, or with the highest run id if none is given. */
    public Optional<StoredInstance> instance(String jobName, String key, OptionalLong runId) {
        String condition = "job_name = ?1 and job_key = ?2";
        return runId.isPresent()
                ? firstInstance(condition + " and run_id = ?3", jobName, key, runId.getAsLong())
                : firstInstance(condition + " order by run_id desc", jobName, key);
    }

    /** The instance of a daily series with the latest date. */
    public Optional<StoredInstance> latestInSeries(String jobName, String seriesKey) {
        return firstInstance(
                "job_name = ?1 and series_key = ?2 order by series_date desc, run_id desc", jobName, seriesKey);
    }

    private Optional<StoredInstance> firstInstance(String condition, Object... arguments) {
        return session.one(
                LaunchTransaction::readInstance,
                "select * from " + instances() + " where " + condition + " limit 1",
                arguments);
    }

    private static StoredInstance readInstance(Row row) throws SQLException {
        return new StoredInstance(
                row.id(),
                row.text("job_name"),
                row.textOrNull("job_key") != null,
                row.number("run_id"),
                row.textOrNull("series_date"),
                row.text("uid"),
                row.textOrNull("deployed_as"),
                row.text("definition"),
                row.textOrNull("restart_on"),
                row.textOrNull("purged_status") == null
                        ? null
                        : new StoredInstance.Purged(row.status("purged_status"), row.textOrNull("purged_exit_code")));
    }

    /** For an instance whose executions have been purged, a stand-in with the id 0 that says how it ended. */
    public StoredExecution latestExecution(long instanceId) {
        Optional<StoredExecution> latest = session.executions().latest(instanceId);
        return latest.isPresent()
                ? latest.get()
                : session.one(LaunchTransaction::standIn, "select * from " + instances() + " where id = ?1", instanceId)
                        .orElseThrow();
    }

    private static StoredExecution standIn(Row instance) throws SQLException {
        Instant time = instance.instant("created_at");
        return new StoredExecution(
                0,
                instance.id(),
                instance.text("job_name"),
                instance.status("purged_status"),
                instance.textOrNull("purged_exit_code"),
                time,
                time,
                time,
                time,
                "");
    }

    /** The live execution that holds the resource, if any. Holds back other launches that want it. */
    public Optional<StoredExecution> lockResource(String name) {
        lockJob("resource:" + name);
        return session.executions()
                .first(
                        Database.LIVE + " and id = (select execution_id from " + session.table("batch_resource")
                                + " where name = ?1)",
                        name);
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
        return session.executions().first(Database.LIVE + " and job_name = ?1", jobName);
    }

    public List<StoredParameter> parameters(long executionId) {
        return session.executions().parameters(executionId);
    }

    /** The latest attempt at each step and partition of the instance. */
    public List<StoredStep> stepStates(long instanceId) {
        return session.steps().where("instance_id = ?1 and not superseded", instanceId);
    }

    public Map<String, byte[]> jobContext(long instanceId) {
        return session
                .query(
                        row -> Map.entry(row.text("name"), row.bytes("value")),
                        "select name, value from " + session.table("batch_job_context") + " where instance_id = ?1",
                        instanceId)
                .stream()
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
    }

    /** The parameters of the instance's latest execution that committed items; none if there is no such execution. */
    public List<StoredParameter> parametersOfLastCommit(long instanceId) {
        return session.executions()
                .first(
                        "instance_id = ?1 and exists (select 1 from " + session.table("batch_step_execution")
                                + " step where step.execution_id = batch_job_execution.id and step.read_count > 0) order by id desc",
                        instanceId)
                .map(execution -> parameters(execution.id()))
                .orElse(List.of());
    }

    /** Makes the steps, with their partitions, start from the beginning, and the job go on from {@code restartOn}. */
    public void resetSteps(long instanceId, Collection<String> steps, String restartOn) {
        for (String step : steps) {
            session.steps().supersede(instanceId, step, "true");
        }
        InstanceStore.setRestartPoint(session, instanceId, restartOn);
    }

    public StoredInstance createInstance(
            String jobName, @Nullable InstanceIdentity identity, @Nullable String deployedAs, String definition) {
        Instant now = Instant.now();
        return session.one(
                        LaunchTransaction::readInstance,
                        "insert into " + instances()
                                + " (job_name, job_key, run_id, series_key, series_date, uid, deployed_as, definition, created_at)"
                                + " values (?, ?, ?, ?, ?, ?, ?, ?, ?) returning *",
                        jobName,
                        identity == null ? null : identity.key(),
                        identity == null ? 1 : identity.runId(),
                        identity == null ? null : identity.seriesKey(),
                        identity == null ? null : identity.seriesDate(),
                        Long.toHexString(now.toEpochMilli()) + "-"
                                + Long.toHexString(ThreadLocalRandom.current().nextLong()),
                        deployedAs,
                        definition,
                        now)
                .orElseThrow();
    }

    /** Records that the instance is taken up again, and the XML that it now runs. */
    public void resume(long instanceId, @Nullable String deployedAs, String definition) {
        session.execute(
                "update " + session.table("batch_job_execution")
                        + " set resumed = true where instance_id = ?1 and not resumed",
                instanceId);
        session.execute(
                "update " + instances() + " set deployed_as = ?2, definition = ?3 where id = ?1",
                instanceId,
                deployedAs,
                definition);
    }

    /** Records a live execution that this process owns; STARTING if it must wait for a free place. */
    public StoredExecution createExecution(StoredInstance instance, List<StoredParameter> parameters, boolean waiting) {
        StoredExecution execution = session.executions()
                .insert(instance, owner, waiting ? BatchStatus.STARTING : BatchStatus.STARTED, null, parameters);
        session.database().claim(execution.id());
        claimed.add(execution.id());
        return execution;
    }

    /** Records that a launch found the instance complete. */
    public StoredExecution createNoop(StoredInstance instance, List<StoredParameter> parameters) {
        return session.executions().insert(instance, owner, BatchStatus.COMPLETED, ExecutionSummary.NOOP, parameters);
    }

    private String instances() {
        return session.table("batch_job_instance");
    }
}
