package io.nightshift.runtime.internal.launch;

import io.nightshift.InvalidRequestException;
import io.nightshift.persistence.internal.Repository;
import io.nightshift.persistence.internal.StepKey;
import io.nightshift.persistence.internal.StoredAssignment;
import io.nightshift.persistence.internal.StoredExecution;
import io.nightshift.persistence.internal.StoredInstance;
import io.nightshift.persistence.internal.StoredParameter;
import io.nightshift.persistence.internal.StoredStep;
import io.nightshift.runtime.internal.Engine;
import io.nightshift.runtime.internal.definition.JobDefinition;
import io.nightshift.runtime.internal.execution.JobRun;
import io.nightshift.runtime.internal.execution.Loan;
import io.nightshift.runtime.internal.execution.Restrictions;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Rebuilds on a worker, from the repository alone, an execution that another process has admitted. */
public final class Readmission {
    private final Engine engine;
    private final Repository repository;
    private final StoredExecution execution;
    private final StoredInstance instance;
    private final JobDefinition job;
    private final Map<String, String> stored;
    private final Map<String, String> values;

    /** Throws {@link InvalidRequestException} if this process lacks the job's classes or secrets, or has another version */
    public Readmission(Engine engine, long executionId) {
        this.engine = engine;
        repository = engine.platform().repository();
        execution = repository.executions().find(executionId).orElseThrow();
        instance = repository.instances().find(execution.instanceId()).orElseThrow();
        job = engine.catalog().toResume(instance);
        if (!job.xml().lines().toList().equals(instance.definition().lines().toList())) {
            throw new InvalidRequestException("It has another version of job '" + job.name()
                    + "' than the one that was launched. Give both the same application (--app).");
        }
        stored = StoredParameter.values(repository.executions().parameters(executionId));
        values = Parameters.revealed(job, stored);
        List<String> problems = new Checks(engine).definitionProblems(job, values);
        if (!problems.isEmpty()) {
            throw new InvalidRequestException(
                    problems.get(0) + " Start the worker with the application that has the job (--app).");
        }
    }

    public String jobName() {
        return instance.jobName();
    }

    /** Reads the state to go on from, which stands still only once the assignment is taken. */
    public Loan lend(StoredAssignment taken) {
        StepKey partition = taken.terms().partition();
        List<StoredStep> states = partition == null
                ? repository.peek(rows -> rows.stepStates(instance.id()))
                : repository.assignments().state(instance.id(), partition).stream()
                        .toList();
        return new Loan(
                engine,
                new JobRun.Admitted(
                        job,
                        job.resolve(values),
                        instance,
                        execution,
                        values,
                        stored,
                        Restrictions.of(
                                engine.platform().settings(), Objects.requireNonNullElse(job.deployedAs(), job.name())),
                        states,
                        repository.peek(rows -> rows.jobContext(instance.id()))),
                taken,
                repository
                        .assignments()
                        .steps(
                                execution.id(),
                                partition == null ? null : partition.name(),
                                partition == null ? List.of() : List.of(partition.partition())));
    }
}
