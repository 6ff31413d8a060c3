package io.nightshift.runtime.internal.launch;

import io.nightshift.InvalidRequestException;
import io.nightshift.launch.JobRequest;
import io.nightshift.operations.JobDescription;
import io.nightshift.operations.JobOperations;
import io.nightshift.persistence.internal.StoredExecution;
import io.nightshift.runtime.internal.Engine;
import io.nightshift.runtime.internal.Faults;
import io.nightshift.runtime.internal.definition.JobDefinition;
import io.nightshift.runtime.internal.definition.Substitution;
import io.nightshift.runtime.internal.execution.JobRun;
import io.nightshift.runtime.internal.execution.Scope;
import io.nightshift.spi.JobProperties;
import jakarta.batch.runtime.BatchStatus;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** Lists, checks, stops and abandons. */
public record Operations(Engine engine) implements JobOperations {
    private static final Pattern PARAMETER = Pattern.compile("#\\{jobParameters\\['(.*?)']}");

    public static InvalidRequestException noSuchExecution(long id) {
        return new InvalidRequestException(
                "There is no execution " + id + ". List the executions, and check that this is the right database.");
    }

    @Override
    public List<JobDescription> jobs() {
        return engine.catalog().names().stream().map(this::describe).toList();
    }

    private JobDescription describe(String name) {
        try {
            JobDefinition job = engine.catalog().deployed(name);
            return new JobDescription(
                    name,
                    job.name(),
                    job.resolve(Map.of()).property(JobProperties.DESCRIPTION).orElse(""),
                    job.parameters(),
                    null);
        } catch (InvalidRequestException e) {
            return new JobDescription(name, name, "", List.of(), e.getMessage());
        }
    }

    @Override
    public List<String> validate(JobRequest request) {
        try {
            JobDefinition job = Admission.definition(engine, request.target());
            var values = new HashMap<String, String>();
            PARAMETER.matcher(job.xml()).results().forEach(use -> values.put(use.group(1), Substitution.UNKNOWN));
            values.putAll(Parameters.of(job, request.parameters(), true).values());
            return new Checks(engine).definitionProblems(job, values);
        } catch (InvalidRequestException e) {
            return Faults.describe(e).lines().toList();
        }
    }

    @Override
    public String jobXml(String jobName) {
        return engine.catalog().deployed(jobName).xml();
    }

    @Override
    public void stop(long executionId) {
        Optional<JobRun> here = engine.running().find(executionId);
        // First in memory: on SQLite the flag must wait for the chunk that is being written, perhaps by this thread.
        here.ifPresent(run -> run.stopper().stop());
        if (here.isPresent() && Scope.find() != null) {
            return;
        }
        StoredExecution execution = recovered(executionId);
        if (!engine.platform().repository().executions().requestStop(executionId)
                && (here.isEmpty() || execution.status() == BatchStatus.COMPLETED)) {
            throw new InvalidRequestException("Execution " + executionId + " is not running; it is "
                    + recovered(executionId).status() + ".");
        }
    }

    @Override
    public void abandon(long executionId) {
        StoredExecution execution = recovered(executionId);
        engine.platform().repository().executions().abandon(execution).ifPresent(live -> {
            throw new InvalidRequestException(
                    "Execution " + live.id() + " of this instance is running. Stop it first.");
        });
    }

    private StoredExecution recovered(long executionId) {
        engine.running().recoverOthers();
        return engine.platform()
                .repository()
                .executions()
                .find(executionId)
                .orElseThrow(() -> noSuchExecution(executionId));
    }

    @Override
    public String database() {
        return engine.platform().settings().database().shown();
    }
}
