package io.nightshift.console.internal.rest;

import static java.util.Objects.requireNonNullElse;

import io.nightshift.InvalidRequestException;
import io.nightshift.spi.Names;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;

/** The JSON object of a request. Its messages quote no value, since one may be secret. */
record Body(Map<?, ?> fields) {
    /** No body counts as an empty object. */
    static Body read(byte[] bytes, String... known) {
        Object value;
        try {
            value = bytes.length == 0 ? Map.of() : Json.MAPPER.anyFrom(bytes);
        } catch (JacksonException | IllegalStateException e) {
            throw notAnObject();
        }
        if (!(value instanceof Map<?, ?> fields)) {
            throw notAnObject();
        }
        for (Object name : fields.keySet()) {
            if (!List.of(known).contains(name.toString())) {
                throw new InvalidRequestException(
                        "The body has no field '" + name + "'." + Names.hint(name.toString(), List.of(known)));
            }
        }
        return new Body(fields);
    }

    private static InvalidRequestException notAnObject() {
        return new InvalidRequestException(
                "The body is not the JSON object that this route takes, or repeats a field. See api/openapi.json.");
    }

    /** A text, number or boolean as text; null if it is absent. */
    @Nullable
    String text(String name) {
        Object value = fields.get(name);
        if (value instanceof Map || value instanceof List) {
            throw new InvalidRequestException(
                    "'" + name + "': expected a text, number or boolean, found a list or object.");
        }
        return Objects.toString(value, null);
    }

    /** The field {@code parameters}. One that is null is not given. */
    Map<String, String> parameters() {
        if (!(requireNonNullElse(fields.get("parameters"), Map.of()) instanceof Map<?, ?> given)) {
            throw new InvalidRequestException("'parameters': expected an object, as in {\"date\": \"2026-01-31\"}.");
        }
        var parameters = new LinkedHashMap<String, String>();
        given.keySet().stream()
                .map(Object::toString)
                .forEach(name -> Optional.ofNullable(new Body(given).text(name))
                        .ifPresent(value -> parameters.put(name, value)));
        return parameters;
    }
}
