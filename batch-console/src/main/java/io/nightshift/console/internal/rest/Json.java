package io.nightshift.console.internal.rest;

import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import java.time.Instant;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;
import tools.jackson.jr.ob.JSON;
import tools.jackson.jr.ob.JacksonJrExtension;
import tools.jackson.jr.ob.api.ExtensionContext;
import tools.jackson.jr.ob.api.ReaderWriterProvider;
import tools.jackson.jr.ob.api.ValueWriter;
import tools.jackson.jr.ob.impl.JSONWriter;

/** Writes bodies itself, so that they are the same whichever JSON provider a server has. */
public final class Json {
    static final JSON MAPPER = JSON.builder()
            .enable(
                    JSON.Feature.WRITE_NULL_PROPERTIES,
                    JSON.Feature.WRITE_RECORD_FIELDS_IN_DECLARATION_ORDER,
                    JSON.Feature.USE_BIG_DECIMAL_FOR_FLOATS,
                    JSON.Feature.FAIL_ON_DUPLICATE_MAP_KEYS)
            .disable(JSON.Feature.USE_IS_GETTERS)
            .register(new JacksonJrExtension() {
                @Override
                protected void register(ExtensionContext context) {
                    context.appendProvider(new IsoInstants());
                }
            })
            .build();

    private Json() {}

    static Response ok(Object value) {
        return answer(Response.Status.OK, value);
    }

    public static Response answer(Response.StatusType status, Object value) {
        return Response.status(status)
                .type(MediaType.APPLICATION_JSON)
                .entity(MAPPER.asBytes(value))
                .build();
    }

    private static final class IsoInstants extends ReaderWriterProvider implements ValueWriter {
        @Override
        public @Nullable ValueWriter findValueWriter(JSONWriter context, Class<?> type) {
            return type == Instant.class ? this : null;
        }

        @Override
        public void writeValue(JSONWriter context, JsonGenerator generator, Object value) {
            generator.writeString(value.toString());
        }

        @Override
        public Class<?> valueType() {
            return Instant.class;
        }
    }
}
