package io.nightshift.runtime.internal.definition;

import io.nightshift.InvalidRequestException;
import io.nightshift.job.ArtifactFactory;
import io.nightshift.parameter.JobParameters;
import io.nightshift.parameter.ParameterSpec;
import io.nightshift.spi.Names;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A job as written, before substitution.
 *
 * @param source how errors name its file
 * @param deployedAs the name under which the catalog finds it again, if any
 * @param artifacts a Java job's own artifacts, by ref
 * @param parameters those it declares
 */
public record JobDefinition(
        String source,
        @Nullable String deployedAs,
        String xml,
        Element root,
        Map<String, ArtifactFactory<?>> artifacts,
        List<ParameterSpec> parameters) {
    static JobDefinition of(
            String source,
            @Nullable String deployedAs,
            JobXmlParser.Document document,
            Map<String, ArtifactFactory<?>> artifacts) {
        var parameters = new LinkedHashMap<String, ParameterSpec>();
        Element header = document.root().withChildren(document.root().children("properties"));
        for (Element property : new Substitution(Map.of(), null).resolve(header).inside("properties")) {
            if (property.text("name").startsWith(ParameterSpec.PROPERTY_PREFIX)) {
                String name = property.text("name").substring(ParameterSpec.PROPERTY_PREFIX.length());
                try {
                    if (name.isEmpty()
                            || name.equals(JobParameters.RUN_ID)
                            || parameters.put(name, ParameterSpec.parse(name, property.text("value"))) != null) {
                        throw new IllegalArgumentException("that name is taken. Choose another.");
                    }
                    if (parameters.values().stream()
                                    .filter(ParameterSpec::isDaily)
                                    .count()
                            > 1) {
                        throw new IllegalArgumentException("only one parameter can be daily.");
                    }
                } catch (IllegalArgumentException e) {
                    throw new InvalidRequestException(
                            source + " line " + property.line() + ": parameter '" + name + "': " + e.getMessage(), e);
                }
            }
        }
        return new JobDefinition(
                source,
                deployedAs,
                document.xml(),
                document.root(),
                Map.copyOf(artifacts),
                List.copyOf(parameters.values()));
    }

    /** The job's name in the repository: the id in its XML. */
    public String name() {
        return root.id();
    }

    /** The job as it runs. */
    public Element resolve(Map<String, String> values) {
        return new Substitution(values, Map.of()).resolve(root);
    }

    /** The job for validation, with what only a partition's plan will tell left unknown. */
    public Element resolveForChecks(Map<String, String> values) {
        return new Substitution(values, null).resolve(root);
    }

    /** One step with the values of one of its partitions. */
    public Element resolvePartition(String stepName, Map<String, String> values, Map<String, String> plan) {
        var children = new ArrayList<>(root.children("properties"));
        children.add(withoutPlan(step(stepName)));
        return new Substitution(values, plan)
                .resolve(root.withChildren(children))
                .executables()
                .get(0);
    }

    /** The plan lists every partition's properties, so a copy for each would grow with the square of their number. */
    private static Element withoutPlan(Element element) {
        return element.withChildren(
                element.is("plan")
                        ? List.of()
                        : element.children().stream()
                                .map(JobDefinition::withoutPlan)
                                .toList());
    }

    /** A job of that step alone. */
    public JobDefinition onlyStep(String stepName) {
        Element step = step(stepName);
        var children = new ArrayList<>(root.children("properties"));
        children.add(new Element(
                "step",
                Map.of("id", stepName),
                step.children().stream()
                        .filter(child -> child.attribute("on") == null)
                        .toList(),
                step.line()));
        return new JobDefinition(
                source,
                null,
                xml,
                new Element("job", Map.of("id", name() + "." + stepName), children, root.line()),
                artifacts,
                parameters);
    }

    /**
     * The step of that name.
     *
     * @throws InvalidRequestException if there is none
     */
    public Element step(String stepName) {
        return root.steps()
                .filter(step -> step.id().equals(stepName))
                .findFirst()
                .orElseThrow(() -> new InvalidRequestException("Job '" + name() + "' has no step '" + stepName + "'."
                        + Names.hint(stepName, root.steps().map(Element::id).toList())));
    }
}
