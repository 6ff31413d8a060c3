package io.nightshift.jobs.internal.mapping;

import io.nightshift.NightshiftException;
import io.nightshift.item.BadItemException;
import io.nightshift.jobs.internal.Settings;
import io.nightshift.jobs.internal.mapping.Shape.Property;
import io.nightshift.spi.Names;
import java.lang.reflect.InvocationTargetException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Makes items from rows: records, beans, maps, or the value of a row that has one.
 *
 * @param <T> the items
 */
public final class Mapping<T> {
    private final Class<?> type;
    private final PerHeader<Function<Row, Object>> plans = new PerHeader<>(this::plan);

    private Mapping(Class<?> type) {
        this.type = type;
    }

    /** For the class given in Java, or else named by the property {@code type}, or else for maps. */
    public static <T> Mapping<T> to(@Nullable Class<?> type, @Nullable String typeName) {
        return new Mapping<>(
                type != null
                        ? type
                        : typeName == null || typeName.equals("map") ? Map.class : Settings.type("type", typeName));
    }

    /**
     * The item that a row stands for.
     *
     * @throws BadItemException if a value does not fit
     */
    @SuppressWarnings("unchecked") // The artifact's T is the class that it was given.
    public T item(Row row) {
        return (T) (type == Map.class ? row : plans.get(row.header()).apply(row));
    }

    /** The names that a record or bean takes; none for other items. */
    public List<String> names() {
        return Shape.isStructure(type) ? Shape.of(type).header().names() : List.of();
    }

    private Function<Row, Object> plan(Header header) {
        if (!Shape.isStructure(type)) {
            return single(header);
        }
        Shape shape = Shape.of(type);
        List<Property> properties = shape.properties();
        int[] sources = new int[properties.size()];
        var converters = new Converter[sources.length];
        for (int i = 0; i < sources.length; i++) {
            sources[i] = header.style() == Header.Style.POSITIONAL
                    ? (i < header.size() ? i : -1)
                    : Header.find(properties.get(i).name(), header.names());
            if (sources[i] >= 0) {
                converters[i] = JavaTypes.converter(properties.get(i).type(), header.style());
                header.notation().expect(header.names().get(sources[i]), converters[i]);
            }
        }
        checkComplete(header, properties, sources);
        return row -> create(shape, row, sources, converters);
    }

    private Function<Row, Object> single(Header header) {
        if (header.size() != 1) {
            throw new NightshiftException(
                    "Items of " + type.getName() + " hold one value, but the input has the columns " + header.names()
                            + ". Use a record, a bean or a map.");
        }
        Converter converter = JavaTypes.converter(type, header.style());
        String column = header.names().get(0);
        header.notation().expect(column, converter);
        return row -> present(row.convert(0, column, converter), column, row);
    }

    /** A record needs every component. A bean need not be filled, but a near miss is taken for a misspelling. */
    private void checkComplete(Header header, List<Property> properties, int[] sources) {
        List<String> unused = IntStream.range(0, header.size())
                .filter(index -> Arrays.stream(sources).noneMatch(source -> source == index))
                .mapToObj(header.names()::get)
                .toList();
        for (int i = 0; i < sources.length && !header.isSparse(); i++) {
            String name = properties.get(i).name();
            boolean needed = type.isRecord()
                    || unused.size() == header.size()
                    || (name.length() > 4 && Names.nearest(name, unused).isPresent());
            if (sources[i] < 0 && needed) {
                throw new NightshiftException("There is no column for '" + name + "' of " + type.getName() + " in "
                        + header.source() + "." + Names.hint(name, unused));
            }
        }
    }

    private Object create(Shape shape, Row row, int[] sources, Converter[] converters) {
        @Nullable Object[] values = new Object[sources.length];
        for (int i = 0; i < sources.length; i++) {
            Property property = shape.properties().get(i);
            String column =
                    sources[i] < 0 ? property.name() : row.header().names().get(sources[i]);
            values[i] = sources[i] < 0 ? null : row.convert(sources[i], column, converters[i]);
            if (property.isPrimitive() && (sources[i] >= 0 || type.isRecord())) {
                present(values[i], column, row);
            }
        }
        try {
            return shape.create(values, sources);
        } catch (InvocationTargetException e) {
            throw new BadItemException(
                    type.getSimpleName() + " refuses it: " + e.getCause(), row.origin(), e.getCause());
        } catch (ReflectiveOperationException e) {
            throw new NightshiftException("Cannot make items of " + type.getName() + ": " + e, e);
        }
    }

    private static Object present(@Nullable Object value, String column, Row row) {
        if (value == null) {
            throw new BadItemException("column '" + column + "': expected a value, found none", row.origin(), null);
        }
        return value;
    }
}
