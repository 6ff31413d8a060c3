package io.nightshift.runtime.internal.launch;

import io.nightshift.InvalidRequestException;
import io.nightshift.parameter.JobParameters;
import io.nightshift.parameter.ParametersValidator;
import io.nightshift.runtime.internal.Engine;
import io.nightshift.runtime.internal.Faults;
import io.nightshift.runtime.internal.Settings;
import io.nightshift.runtime.internal.definition.JobDefinition;
import io.nightshift.runtime.internal.definition.JobValidator;
import io.nightshift.runtime.internal.execution.Lifetime;
import io.nightshift.runtime.internal.remote.Placement;
import io.nightshift.spi.JobProperties;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** All that is checked of a job and its parameters before anything is stored. */
record Checks(Engine engine) {
    List<String> definitionProblems(JobDefinition job, Map<String, String> values) {
        var problems = new ArrayList<>(JobValidator.problems(
                job.source(), job.resolveForChecks(values), engine.artifacts().lookup(job)));
        problems.addAll(engine.artifacts().propertyProblems(job));
        return problems;
    }

    /** Throws {@link InvalidRequestException} with every problem found. */
    void require(JobDefinition job, Parameters parameters) {
        parameters.requireComplete();
        Map<String, String> values = parameters.revealed();
        List<String> problems = definitionProblems(job, values);
        String deployedAs = job.deployedAs();
        if (!problems.isEmpty()
                && deployedAs != null
                && !engine.catalog().names().contains(deployedAs)) {
            throw new InvalidRequestException(
                    "Job '" + deployedAs + "' is not deployed here. Add the application that has it (--app).");
        }
        Parameters.refuse(problems);
        Settings settings = engine.platform().settings();
        Placement.of(settings, job).require(settings, job, parameters.values());
        job.root()
                .property(JobProperties.VALIDATOR)
                .ifPresent(ref -> Parameters.refuse(validatorProblems(job, ref, new JobParameters(values))));
    }

    private List<String> validatorProblems(JobDefinition job, String ref, JobParameters values) {
        var lifetime = new Lifetime();
        try {
            var validator = (ParametersValidator) engine.artifacts().create(job, "validator", ref, values, lifetime);
            return validator.validate(values).stream()
                    .map(problem -> "Job '" + job.name() + "': " + problem)
                    .toList();
        } catch (RuntimeException e) {
            throw new InvalidRequestException(
                    "Job '" + job.name() + "' could not check its parameters: " + Faults.describe(e), e);
        } finally {
            lifetime.end();
        }
    }
}
