package io.nightshift.job;

import static java.util.Objects.requireNonNull;

import io.nightshift.InvalidRequestException;
import io.nightshift.parameter.JobParameters;
import io.nightshift.parameter.ParameterSpec;
import io.nightshift.parameter.ParametersValidator;
import io.nightshift.spi.JobProperties;
import io.nightshift.spi.Names;
import jakarta.batch.api.listener.JobListener;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Builds a {@link Job}. Return the job from a CDI producer method, and it is deployed under its name.
 *
 * <p>A restart finds the job's artifacts by the names of their steps, so keep those names while an instance is
 * unfinished.
 */
public final class JobBuilder extends AbstractFlowBuilder<JobBuilder> {

    private final Map<String, String> properties = new LinkedHashMap<>();
    private final Set<String> parameters = new LinkedHashSet<>();
    private final List<Artifact> listeners = new ArrayList<>();
    private final List<ArtifactFactory<? extends ParametersValidator>> validators = new ArrayList<>();
    private boolean restartable = true;

    public JobBuilder(String name) {
        super(new Owner("Job", name), true);
    }

    /** One line for listings. */
    public JobBuilder description(String text) {
        return property(JobProperties.DESCRIPTION, text);
    }

    /** Declares a parameter. Once a job declares one, it refuses all that it does not declare. */
    public JobBuilder parameter(ParameterSpec parameter) {
        String name = Values.name("parameter", parameter.name());
        owner.require(parameters.add(name), "parameter '" + name + "' is declared twice. Remove one.");
        try {
            parameter.defaultValue().ifPresent(parameter::accept);
        } catch (IllegalArgumentException e) {
            throw owner.misuse("the default of parameter '" + name + "' is wrong: " + e.getMessage() + ".");
        }
        return property(ParameterSpec.PROPERTY_PREFIX + name, parameter.declaration());
    }

    /** Adds a check of the parameters together. All the checks run, and their problems are reported at once. */
    public JobBuilder validator(ParametersValidator validator) {
        requireNonNull(validator);
        validators.add(setup -> validator);
        return this;
    }

    /** Adds a check that is a bean, or an injected instance of the class. */
    public JobBuilder validator(Class<? extends ParametersValidator> validator) {
        requireNonNull(validator);
        validators.add(setup -> setup.bean(validator));
        return this;
    }

    /** Allows one live execution, whatever the parameters. */
    public JobBuilder exclusive() {
        return property(JobProperties.EXCLUSIVE, true);
    }

    /** Fails an execution that runs for longer. */
    public JobBuilder timeout(Duration limit) {
        return property(JobProperties.TIMEOUT, owner.duration("the time-out", limit));
    }

    /** Refuses to restart an instance that failed or stopped. */
    public JobBuilder preventRestart() {
        restartable = false;
        return this;
    }

    /** Sets a job property to the value's text, which is never evaluated. */
    public JobBuilder property(String name, Object value) {
        properties.put(name, Values.text(value));
        return this;
    }

    /** Adds a listener, which all executions share. */
    public JobBuilder listener(JobListener listener) {
        return listener(Artifact.shared(listener));
    }

    public JobBuilder listener(Class<? extends JobListener> listener) {
        return listener(Artifact.of(listener));
    }

    public JobBuilder listener(Artifact listener) {
        listeners.add(requireNonNull(listener));
        return this;
    }

    /**
     * Checks the job and compiles it.
     *
     * @throws InvalidRequestException saying what is wrong with it
     */
    public Job build() {
        var artifacts = new LinkedHashMap<String, ArtifactFactory<?>>();
        var allProperties = new LinkedHashMap<>(properties);
        if (!validators.isEmpty()) {
            String ref = owner.name() + ".validator";
            allProperties.put(JobProperties.VALIDATOR, ref);
            artifacts.put(ref, allOf(List.copyOf(validators)));
        }
        XmlElement job = XmlElement.of("job")
                .with("id", owner.name())
                .with("xmlns", "https://jakarta.ee/xml/ns/jakartaee")
                .with("version", "2.0")
                .with("restartable", restartable ? null : false)
                .addUnlessEmpty(XmlElement.properties(allProperties))
                .addUnlessEmpty(Artifact.listeners(listeners, owner))
                .add(graph.toXml());
        checkNames(job);
        checkParameters(job);
        job.walk().forEach(element -> {
            if (element.factory() != null) {
                artifacts.put(requireNonNull(element.attributes().get("ref")), element.factory());
            }
        });
        return new Compiled(owner.name(), job.toDocument(), Collections.unmodifiableMap(artifacts));
    }

    @Override
    JobBuilder self() {
        return this;
    }

    private void checkNames(XmlElement job) {
        var names = new HashSet<String>();
        job.walk()
                .flatMap(element -> Stream.ofNullable(element.attributes().get("id")))
                .forEach(name -> owner.require(
                        names.add(name),
                        "the name '" + name + "' is used twice. The job and each of its steps, flows, splits and"
                                + " decisions need a name of their own; to do the same work twice, build two steps."));
    }

    private void checkParameters(XmlElement job) {
        job.walk()
                .flatMap(element -> element.attributes().values().stream())
                .flatMap(Values::parameterIn)
                .filter(name -> !parameters.isEmpty() && !name.equals(JobParameters.RUN_ID))
                .forEach(name -> owner.require(
                        parameters.contains(name),
                        "it uses the parameter '" + name + "', but does not declare it."
                                + Names.hint(name, parameters)));
    }

    private static ArtifactFactory<ParametersValidator> allOf(
            List<ArtifactFactory<? extends ParametersValidator>> factories) {
        return setup -> {
            var all = new ArrayList<ParametersValidator>();
            for (var factory : factories) {
                all.add(factory.create(setup));
            }
            return values -> all.stream()
                    .flatMap(validator -> validator.validate(values).stream())
                    .toList();
        };
    }

    private record Compiled(String name, String toXml, Map<String, ArtifactFactory<?>> artifacts) implements Job {
        @Override
        public String toString() {
            return "job '" + name + "'";
        }
    }
}
