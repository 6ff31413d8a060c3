package io.nightshift.jobs.internal.sql;

import io.nightshift.jobs.internal.mapping.Converter;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A column of a table.
 *
 * @param type the name of its base type
 * @param hasDefault whether leaving it out differs from giving it null
 * @param constraints the names of the constraints and unique indexes that cover it
 * @param roundingTest an SQL condition on the text {@code v} that holds if the database would round or cut it; null if
 *     the converter sees to that
 */
public record Column(
        String name,
        String type,
        Converter converter,
        boolean required,
        boolean hasDefault,
        boolean generated,
        List<String> constraints,
        @Nullable String roundingTest) {
    public boolean isJson() {
        return type.equals("json") || type.equals("jsonb");
    }
}
