package io.nightshift.console.internal.pages;

import static java.util.Objects.requireNonNullElse;

import io.nightshift.console.internal.Arguments;
import io.nightshift.parameter.ParameterSpec;
import io.nightshift.parameter.ParameterType;
import jakarta.ws.rs.core.MultivaluedHashMap;
import jakarta.ws.rs.core.MultivaluedMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/** The parameters in a form: a field for each declared one, or else lines of {@code name=value}. */
public record ParameterForm(MultivaluedMap<String, String> fields) {
    public static final String PREFIX = "p.";
    public static final ParameterForm EMPTY = new ParameterForm(new MultivaluedHashMap<>());

    /** What was typed into a field, or the empty string. */
    public String typed(String field) {
        return requireNonNullElse(fields.getFirst(field), "");
    }

    /** A field that is left empty gives no parameter, so its default or inherited value holds. */
    Map<String, String> parameters() {
        Map<String, String> parameters =
                Arguments.assignments(typed("parameters").lines(), UnaryOperator.identity());
        fields.keySet().stream()
                .filter(field -> field.startsWith(PREFIX) && !typed(field).isEmpty())
                .forEach(field -> parameters.put(field.substring(PREFIX.length()), typed(field)));
        return parameters;
    }

    public static List<String> choices(ParameterSpec spec) {
        return spec.type() == ParameterType.BOOLEAN ? List.of("true", "false") : spec.choices();
    }

    public static String inputType(ParameterSpec spec) {
        return spec.isSecret() ? "password" : spec.type() == ParameterType.DATE ? "date" : "text";
    }

    /** The line under a field's name. */
    public static String traits(ParameterSpec spec) {
        return spec.type().keyword()
                + (spec.isRequired() ? ", required" : "")
                + (spec.isIdentifying() ? ", identifying" : "")
                + (spec.isSecret() ? ", secret" : "");
    }
}
