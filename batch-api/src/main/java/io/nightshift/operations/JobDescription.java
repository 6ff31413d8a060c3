package io.nightshift.operations;

import io.nightshift.parameter.ParameterSpec;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A deployed job.
 *
 * @param parameters those declared; a job that declares none accepts any
 * @param problem why the definition cannot be read, or null
 */
public record JobDescription(
        String name,
        String description,
        List<ParameterSpec> parameters,
        @Nullable String problem) {
    public JobDescription {
        parameters = List.copyOf(parameters);
    }
}
