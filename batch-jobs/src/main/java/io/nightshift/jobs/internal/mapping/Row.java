package io.nightshift.jobs.internal.mapping;

import io.nightshift.NightshiftException;
import io.nightshift.item.BadItemException;
import io.nightshift.spi.ItemOrigin;
import java.util.AbstractMap;
import java.util.AbstractSet;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Named values: what every reader makes and every writer takes. Users see it as a map that keeps its order.
 *
 * <p>A value is null, a text as its source spells it, a Java value such as a number or a date, or a nested map or list.
 */
public final class Row extends AbstractMap<String, @Nullable Object> {
    private Header header;
    private @Nullable Object[] values;
    private final @Nullable ItemOrigin origin;

    public Row(Header header, @Nullable Object[] values, @Nullable ItemOrigin origin) {
        this.header = header;
        this.values = values;
        this.origin = origin;
    }

    public Header header() {
        return header;
    }

    public @Nullable Object value(int index) {
        return values[index];
    }

    public @Nullable ItemOrigin origin() {
        return origin;
    }

    /**
     * Converts one value.
     *
     * @param column what to call it in an error
     * @throws BadItemException if it does not fit
     * @throws NightshiftException if it can be read in two ways
     */
    public @Nullable Object convert(int index, String column, Converter converter) {
        Object value = values[index];
        try {
            return value == null ? null : converter.convert(value, header.notation());
        } catch (Unfit e) {
            throw new BadItemException(e.describe(column, value), origin, null);
        } catch (Ambiguous e) {
            throw new NightshiftException((origin == null ? "" : origin.position() + ": ") + "column '" + column + "': "
                    + Values.quoted(value) + " " + e.getMessage());
        }
    }

    @Override
    public int size() {
        return values.length;
    }

    @Override
    public boolean containsKey(@Nullable Object name) {
        return header.indexOf(name) >= 0;
    }

    @Override
    public @Nullable Object get(@Nullable Object name) {
        int index = header.indexOf(name);
        return index < 0 ? null : values[index];
    }

    @Override
    public @Nullable Object put(String name, @Nullable Object value) {
        if (!containsKey(name)) {
            var names = new ArrayList<>(header.names());
            names.add(name);
            header = header.with(names);
            values = Arrays.copyOf(values, names.size());
        }
        Object before = get(name);
        values[header.indexOf(name)] = value;
        return before;
    }

    @Override
    public Set<Map.Entry<String, @Nullable Object>> entrySet() {
        return new AbstractSet<>() {
            @Override
            public int size() {
                return values.length;
            }

            @Override
            public Iterator<Map.Entry<String, @Nullable Object>> iterator() {
                return new Entries();
            }
        };
    }

    private final class Entries implements Iterator<Map.Entry<String, @Nullable Object>> {
        private int next;

        @Override
        public boolean hasNext() {
            return next < values.length;
        }

        @Override
        public Map.Entry<String, @Nullable Object> next() {
            if (!hasNext()) {
                throw new NoSuchElementException();
            }
            return new SimpleEntry<String, @Nullable Object>(header.names().get(next), values[next++]) {
                @Override
                public @Nullable Object setValue(@Nullable Object value) {
                    put(getKey(), value);
                    return super.setValue(value);
                }
            };
        }

        @Override
        public void remove() {
            var names = new ArrayList<>(header.names());
            names.remove(--next);
            header = header.with(names);
            System.arraycopy(values, next + 1, values, next, names.size() - next);
            values = Arrays.copyOf(values, names.size());
        }
    }
}
