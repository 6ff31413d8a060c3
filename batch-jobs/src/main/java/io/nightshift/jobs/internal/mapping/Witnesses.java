package io.nightshift.jobs.internal.mapping;

import io.nightshift.NightshiftException;
import io.nightshift.jobs.internal.mapping.Converter.Kind;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The values of a source that can show how it writes numbers and dates. */
final class Witnesses {
    /** Hears one value. */
    interface Listener {
        /**
         * Returns whether to go on.
         *
         * @param sound tells whether all of the value's row fits its targets; it is costly
         */
        boolean hear(String column, Kind kind, String text, BooleanSupplier sound);
    }

    private final Map<String, Converter> targets = new ConcurrentHashMap<>();
    private final Supplier<Notation> undecided;

    /** @param undecided makes a notation that knows only what the user gave */
    Witnesses(Supplier<Notation> undecided) {
        this.undecided = undecided;
    }

    void expect(String column, Converter converter) {
        targets.putIfAbsent(column, converter);
    }

    boolean targetsKnown() {
        return !targets.isEmpty();
    }

    /** Whether a text of the row that may go to a number or a date passes a test. */
    boolean any(Row row, Predicate<String> test) {
        for (int i = 0; i < row.size(); i++) {
            Converter target = targets.get(row.header().names().get(i));
            if ((target == null ? !targetsKnown() : target.kind() != Kind.OTHER)
                    && row.value(i) instanceof String text
                    && test.test(Values.trim(text))) {
                return true;
            }
        }
        return false;
    }

    /** Offers the texts that go to targets of a wanted kind. */
    void call(Notation.Survey survey, Predicate<Kind> wanted, Listener listener) {
        if (targets.values().stream().map(Converter::kind).noneMatch(wanted)) {
            return;
        }
        var plans = new PerHeader<>(this::converters);
        survey.rows(row -> {
            @Nullable Converter[] converters = plans.get(row.header());
            BooleanSupplier sound = () -> fits(row, converters, undecided.get());
            for (int i = 0; i < converters.length; i++) {
                Converter converter = converters[i];
                Kind kind = converter == null ? Kind.OTHER : converter.kind();
                if (wanted.test(kind)
                        && row.value(i) instanceof String text
                        && !listener.hear(row.header().names().get(i), kind, Values.trim(text), sound)) {
                    return false;
                }
            }
            return true;
        });
    }

    private @Nullable Converter[] converters(Header header) {
        List<String> known = List.copyOf(targets.keySet());
        @Nullable Converter[] converters = new Converter[header.size()];
        for (int i = 0; i < converters.length; i++) {
            int index = Header.find(header.names().get(i), known);
            converters[i] = index < 0 ? null : targets.get(known.get(index));
        }
        return converters;
    }

    private static boolean fits(Row row, @Nullable Converter[] converters, Notation probe) {
        for (int i = 0; i < converters.length; i++) {
            Converter converter = converters[i];
            Object value = row.value(i);
            try {
                if (converter != null && value != null) {
                    converter.convert(value, probe);
                }
            } catch (Unfit e) {
                return false;
            } catch (Ambiguous | NightshiftException e) {
                // A value with two readings is no fault of its row.
            }
        }
        return true;
    }
}
