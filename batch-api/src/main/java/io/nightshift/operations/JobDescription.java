package io.nightshift.operations;

import io.nightshift.parameter.ParameterSpec;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A deployed job.
 *
 * @param name what starts it: the name of its XML file, or of its bean
 * @param id what its runs are recorded under: the id in its XML, which is usually the same
 * @param parameters those declared; a job that declares none accepts any
 * @param problem why the definition cannot be read, or null
 */
public record JobDescription(
        String name,
        String id,
        String description,
        List<ParameterSpec> parameters,
        @Nullable String problem) {
    public JobDescription {
        parameters = List.copyOf(parameters);
    }
}
