package io.nightshift.jobs.internal.mapping;

import static io.nightshift.jobs.internal.mapping.Converters.ANY;

import io.nightshift.NightshiftException;
import io.nightshift.item.BadItemException;
import io.nightshift.jobs.internal.Limits;
import io.nightshift.jobs.internal.mapping.Converter.Kind;
import java.lang.invoke.MethodType;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The converter for each Java type that a property may have. */
public final class JavaTypes {
    private JavaTypes() {}

    /**
     * The converter to a type, from a source of this style.
     *
     * @throws NightshiftException if values cannot be converted to the type
     */
    public static Converter converter(Type type, Header.Style style) {
        Class<?> raw = raw(type);
        if (raw == List.class || raw == Set.class || raw == Collection.class) {
            return collection(converter(argument(type, 0), style), raw == Set.class);
        } else if (raw == Map.class) {
            return map(converter(argument(type, 1), style));
        } else if (Shape.isStructure(raw)) {
            return structure(raw, style);
        }
        Converter single = single(raw);
        boolean checked = raw == LocalDateTime.class || raw == OffsetDateTime.class;
        return new Converter(single.kind(), (value, notation) -> {
            Object result = value.getClass() == raw ? value : single.convert(value, notation);
            if (checked && result != null && !raw.isInstance(result)) {
                throw new Unfit("a finite timestamp");
            }
            return result;
        });
    }

    private static Converter single(Class<?> type) {
        if (type.isEnum()) {
            return constant(type);
        }
        return switch (type.getName()) {
            case "java.lang.Object" -> new Converter(Kind.OTHER, (value, notation) -> value);
            case "java.lang.String" -> Converters.text(ANY);
            case "java.lang.Long" -> Converters.whole(Long.MIN_VALUE, Long.MAX_VALUE);
            case "java.lang.Integer" ->
                Converters.whole(Integer.MIN_VALUE, Integer.MAX_VALUE).then(whole -> ((Long) whole).intValue());
            case "java.lang.Short" ->
                Converters.whole(Short.MIN_VALUE, Short.MAX_VALUE).then(whole -> ((Long) whole).shortValue());
            case "java.lang.Byte" ->
                Converters.whole(Byte.MIN_VALUE, Byte.MAX_VALUE).then(whole -> ((Long) whole).byteValue());
            case "java.math.BigInteger" ->
                Converters.decimal(Limits.DIGITS, 0).then(number -> ((BigDecimal) number).toBigInteger());
            case "java.math.BigDecimal" -> Converters.decimal(ANY, ANY);
            case "java.lang.Double" -> Converters.floating(false);
            case "java.lang.Float" -> Converters.floating(true);
            case "java.lang.Boolean" -> Converters.truth();
            case "java.lang.Character" -> Converters.text(1).then(JavaTypes::character);
            case "java.time.LocalDate" -> Converters.date();
            case "java.time.LocalTime" -> Converters.time(ANY);
            case "java.time.LocalDateTime" -> Converters.localTimestamp(ANY);
            case "java.time.OffsetDateTime" -> Converters.offsetTimestamp(ANY);
            case "java.time.ZonedDateTime" -> instant().then(moment -> ((OffsetDateTime) moment).toZonedDateTime());
            case "java.time.Instant" -> instant().then(moment -> ((OffsetDateTime) moment).toInstant());
            case "java.util.UUID" -> Converters.uuid();
            case "[B" -> Converters.bytes();
            default ->
                new Converter(Kind.OTHER, (value, notation) -> {
                    if (!type.isInstance(value)) {
                        throw new NightshiftException("Values cannot be converted to " + type.getTypeName()
                                + ". Give the property another type, such as String, and convert it in a processor.");
                    }
                    return value;
                });
        };
    }

    private static Converter instant() {
        return converter(OffsetDateTime.class, Header.Style.NAMED);
    }

    private static Object character(Object text) {
        if (((String) text).length() != 1) {
            throw new Unfit("one character");
        }
        return ((String) text).charAt(0);
    }

    private static Converter constant(Class<?> type) {
        Object[] constants = type.getEnumConstants();
        List<String> names = Arrays.stream(constants).map(Values::text).toList();
        return Converters.ofText(text -> {
            int index = Header.find(text, names);
            if (index < 0) {
                throw new Unfit("one of " + String.join(", ", names));
            }
            return constants[index];
        });
    }

    private static Converter collection(Converter element, boolean distinct) {
        return nested((value, notation) -> {
            Collection<@Nullable Object> converted = distinct ? new LinkedHashSet<>() : new ArrayList<>();
            // XML does not show that an element which occurs once is a list.
            for (Object item : value instanceof Collection<?> items ? items : List.of(value)) {
                converted.add(item == null ? null : element.convert(item, notation));
            }
            return converted;
        });
    }

    private static Converter map(Converter element) {
        return nested((value, notation) -> {
            Map<String, @Nullable Object> converted = new LinkedHashMap<>();
            fields(value)
                    .forEach((key, item) ->
                            converted.put(String.valueOf(key), item == null ? null : element.convert(item, notation)));
            return converted;
        });
    }

    private static Converter structure(Class<?> type, Header.Style style) {
        Mapping<Object> mapping = Mapping.to(type, null);
        return nested((value, notation) -> {
            if (type.isInstance(value)) {
                return value;
            }
            Map<?, ?> fields = fields(value);
            var header = new Header(
                    fields.keySet().stream().map(String::valueOf).toList(),
                    style == Header.Style.JSON ? style : Header.Style.SPARSE,
                    notation);
            try {
                return mapping.item(new Row(header, fields.values().toArray(), null));
            } catch (BadItemException e) {
                throw new Unfit("a " + type.getSimpleName() + " (" + e.getMessage() + ")");
            }
        });
    }

    /** Flat formats and JSON columns hold a nested value as JSON. */
    private static Converter nested(Converter.Conversion conversion) {
        return new Converter(Kind.OTHER, (value, notation) -> {
            boolean json = value instanceof JsonText
                    || (value instanceof String text && (text.startsWith("{") || text.startsWith("[")));
            Object tree = json ? Json.parse(value.toString()) : value;
            return tree == null || Values.isBlank(tree) ? null : conversion.apply(tree, notation);
        });
    }

    private static Map<?, ?> fields(Object value) {
        if (value instanceof Map<?, ?> map) {
            return map;
        }
        throw new Unfit("an object with fields");
    }

    private static Class<?> raw(Type type) {
        if (type instanceof ParameterizedType generic) {
            return raw(generic.getRawType());
        }
        return type instanceof Class<?> plain
                ? MethodType.methodType(plain).wrap().returnType()
                : Object.class;
    }

    private static Type argument(Type type, int index) {
        return type instanceof ParameterizedType generic ? generic.getActualTypeArguments()[index] : Object.class;
    }
}
