package io.nightshift.console.internal.rest;

import static java.util.Objects.requireNonNullElse;

import io.nightshift.InvalidRequestException;
import io.nightshift.spi.Names;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.exc.UnrecognizedPropertyException;
import tools.jackson.databind.json.JsonMapper;

/** Reads and writes bodies itself, so that they are the same whichever JSON provider a server has. */
public final class Json {
    private static final JsonMapper MAPPER = JsonMapper.builder()
            .enable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .build();

    private Json() {}

    static Response ok(Object value) {
        return answer(Response.Status.OK, value);
    }

    public static Response answer(Response.StatusType status, Object value) {
        return Response.status(status)
                .type(MediaType.APPLICATION_JSON)
                .entity(MAPPER.writeValueAsBytes(value))
                .build();
    }

    /** No body counts as an empty object. The parser's own messages quote values, which may be secret. */
    static <T> T read(byte[] body, Class<T> type) {
        try {
            T value = body.length == 0 ? null : MAPPER.readValue(body, type);
            return value != null ? value : MAPPER.readValue("{}", type);
        } catch (UnrecognizedPropertyException e) {
            throw new InvalidRequestException(
                    "The body has no field '" + e.getPropertyName() + "'."
                            + Names.hint(
                                    e.getPropertyName(),
                                    e.getKnownPropertyIds().stream()
                                            .map(Object::toString)
                                            .toList()),
                    e);
        } catch (JacksonException e) {
            throw new InvalidRequestException(
                    "The body is not the JSON that this route takes"
                            + (e.getLocation() == null
                                    ? ""
                                    : ", at " + e.getLocation().offsetDescription()) + ". See api/openapi.json.",
                    e);
        }
    }

    /** A body's parameters, of which none may be null. */
    static Map<String, String> parameters(@Nullable Map<String, String> given) {
        if (given != null && given.containsValue(null)) {
            throw new InvalidRequestException("A parameter is null. Give it a value, or leave it out.");
        }
        return requireNonNullElse(given, Map.of());
    }
}
