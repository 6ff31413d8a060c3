package io.nightshift.jobs.internal.mapping;

import io.nightshift.jobs.internal.Limits;
import java.io.Reader;
import java.io.StringWriter;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.json.JsonFactory;

/** Converts between JSON and maps, lists, texts, exact numbers and booleans. */
public final class Json {
    // The size of a record is limited by its reader.
    private static final JsonFactory FACTORY = JsonFactory.builder()
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxNestingDepth(Limits.NESTING)
                    .maxNumberLength(Limits.DIGITS)
                    .maxStringLength(Integer.MAX_VALUE)
                    .build())
            .build();

    private static final class Advice {
        static final Pattern PATTERN = Pattern.compile(
                ", from `[^`]*`|:? \\((?:start marker|for \\w+ starting|not recognized|consider).*|: enable `.*");
    }

    private Json() {}

    public static JsonParser parser(Reader text) {
        return FACTORY.createParser(ObjectReadContext.empty(), text);
    }

    /**
     * Reads a text that holds one value.
     *
     * @throws Unfit if it does not
     */
    public static @Nullable Object parse(String text) {
        try (JsonParser parser = FACTORY.createParser(ObjectReadContext.empty(), text)) {
            if (parser.nextToken() == null) {
                throw new Unfit("a JSON value");
            }
            Object value = read(parser);
            if (parser.nextToken() != null) {
                throw new Unfit("one JSON value with nothing after it");
            }
            return value;
        } catch (JacksonException e) {
            throw new Unfit("JSON (" + problem(e) + ")");
        }
    }

    /** What the parser objects to, without its advice to programmers. */
    public static String problem(JacksonException e) {
        return Advice.PATTERN.matcher(String.valueOf(e.getOriginalMessage())).replaceAll("");
    }

    /**
     * Reads the value at the parser's current token.
     *
     * @throws Unfit if an object has a key twice
     */
    public static @Nullable Object read(JsonParser parser) {
        return switch (parser.currentToken()) {
            case START_OBJECT -> {
                Map<String, @Nullable Object> object = new LinkedHashMap<>();
                while (parser.nextToken() != JsonToken.END_OBJECT) {
                    String key = parser.currentName();
                    if (object.containsKey(key)) {
                        throw new Unfit("the key '" + key + "' only once");
                    }
                    parser.nextToken();
                    object.put(key, read(parser));
                }
                yield object;
            }
            case START_ARRAY -> {
                List<@Nullable Object> array = new ArrayList<>();
                while (parser.nextToken() != JsonToken.END_ARRAY) {
                    array.add(read(parser));
                }
                yield array;
            }
            case VALUE_NUMBER_INT ->
                parser.getNumberType() == JsonParser.NumberType.BIG_INTEGER
                        ? parser.getDecimalValue()
                        : (Object) parser.getLongValue();
            case VALUE_NUMBER_FLOAT -> decimal(parser);
            case VALUE_TRUE, VALUE_FALSE -> parser.getBooleanValue();
            case VALUE_NULL -> null;
            default -> parser.getString();
        };
    }

    /** The value as JSON, on one line. */
    public static String write(@Nullable Object value) {
        var text = new StringWriter();
        try (JsonGenerator out = FACTORY.createGenerator(ObjectWriteContext.empty(), text)) {
            write(out, value);
        }
        return text.toString();
    }

    private static BigDecimal decimal(JsonParser parser) {
        try {
            return parser.getDecimalValue();
        } catch (NumberFormatException e) {
            throw new Unfit("numbers of at most " + Limits.DIGITS + " digits");
        }
    }

    private static void write(JsonGenerator out, @Nullable Object value) {
        if (value == null) {
            out.writeNull();
        } else if (value instanceof String text) {
            out.writeString(text);
        } else if (value instanceof Boolean truth) {
            out.writeBoolean(truth);
        } else if (value instanceof Number && Numbers.special(value) == null) {
            out.writeNumber(Values.text(value));
        } else if (value instanceof JsonText json) {
            // Valid JSON has line breaks only between its tokens.
            out.writeRawValue(json.source().replace('\n', ' ').replace('\r', ' '));
        } else if (value instanceof Collection<?> items) {
            out.writeStartArray();
            items.forEach(item -> write(out, item));
            out.writeEndArray();
        } else if (Values.isNested(value)) {
            out.writeStartObject();
            Map<?, ?> fields = value instanceof Map<?, ?> map
                    ? map
                    : Shape.of(value.getClass()).toRow(value);
            fields.forEach((key, field) -> {
                out.writeName(String.valueOf(key));
                write(out, field);
            });
            out.writeEndObject();
        } else {
            out.writeString(Values.text(value));
        }
    }
}
