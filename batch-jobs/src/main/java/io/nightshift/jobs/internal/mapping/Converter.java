package io.nightshift.jobs.internal.mapping;

import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Turns a source's value into a target's, exactly or not at all.
 *
 * @param kind what the target holds, which tells {@link Notation} where to look for evidence
 */
public record Converter(Kind kind, Conversion conversion) {
    /** The broad kinds of target. */
    public enum Kind {
        WHOLE,
        FRACTIONAL,
        DATE,
        OTHER;

        public boolean isNumber() {
            return this == WHOLE || this == FRACTIONAL;
        }
    }

    /** The work of a converter. */
    @FunctionalInterface
    public interface Conversion {
        /**
         * Returns null for a blank text, unless the target holds text.
         *
         * @throws Unfit if the target cannot hold the value
         */
        @Nullable
        Object apply(Object value, Notation notation);
    }

    public @Nullable Object convert(Object value, Notation notation) {
        return conversion.apply(value, notation);
    }

    /** Passes a result that is not null through one more step. */
    public Converter then(UnaryOperator<Object> step) {
        return new Converter(kind, (value, notation) -> {
            Object result = convert(value, notation);
            return result == null ? null : step.apply(result);
        });
    }
}
