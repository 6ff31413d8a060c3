package io.nightshift.jobs.internal;

import static java.util.Objects.requireNonNullElse;

import io.nightshift.NightshiftException;
import io.nightshift.jobs.internal.mapping.Header;
import io.nightshift.jobs.internal.mapping.JavaTypes;
import io.nightshift.jobs.internal.mapping.Notation;
import io.nightshift.jobs.internal.mapping.Unfit;
import io.nightshift.jobs.internal.mapping.Values;
import io.nightshift.spi.Names;
import io.nightshift.spi.StepServices;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The values of a query's named parameters.
 *
 * <p>A name is looked up among those given in Java, then in the artifact's property {@code parameters}, the job's
 * parameters, the step's context and the job's context.
 */
public final class QueryParameters {
    private final Map<String, @Nullable Object> given = new HashMap<>();

    public void put(String name, @Nullable Object value) {
        given.put(name, value);
    }

    /**
     * The values by name, as they are now.
     *
     * @param declared such as {@code status=NEW; since:date; id:integer=7}, where a name without a value is looked up
     */
    public Function<String, @Nullable Object> resolve(StepServices step, @Nullable String declared) {
        Map<String, @Nullable Object> values = new HashMap<>(step.jobContext().toMap());
        values.putAll(step.stepContext().toMap());
        values.putAll(step.parameters().values());
        for (String entry : requireNonNullElse(declared, "").split(";", -1)) {
            if (!entry.isBlank()) {
                String[] assignment = entry.split("=", 2);
                String[] typed = assignment[0].split(":", 2);
                String name = typed[0].strip();
                Object value = assignment.length > 1 ? assignment[1].strip() : lookUp(values, name);
                values.put(name, typed.length > 1 && value != null ? convert(name, typed[1].strip(), value) : value);
            }
        }
        values.putAll(given);
        return name -> lookUp(values, name);
    }

    /** A parameter's value as a Java type. */
    public static @Nullable Object convert(String name, Class<?> type, Object value) {
        try {
            return JavaTypes.converter(type, Header.Style.NAMED).convert(value, new Notation(".", null, "UTC"));
        } catch (Unfit e) {
            throw Settings.invalid(name, String.valueOf(e.getMessage()), Values.text(value));
        }
    }

    private static @Nullable Object lookUp(Map<String, @Nullable Object> values, String name) {
        if (!values.containsKey(name)) {
            throw new NightshiftException("The parameter '" + name + "' has no value. Give it as a job parameter"
                    + " or in the property 'parameters'." + Names.hint(name, values.keySet()));
        }
        return values.get(name);
    }

    private static @Nullable Object convert(String name, String type, Object value) {
        Class<?> target = switch (type) {
            case "text" -> String.class;
            case "integer" -> Long.class;
            case "decimal" -> BigDecimal.class;
            case "boolean" -> Boolean.class;
            case "date" -> LocalDate.class;
            case "instant" -> Instant.class;
            default -> throw Settings.invalid("parameters", "text, integer, decimal, boolean, date or instant", type);
        };
        return convert(name, target, value);
    }
}
