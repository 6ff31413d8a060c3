package io.nightshift.parameter;

import io.nightshift.NightshiftException;
import java.io.Serializable;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * An execution's parameters, with defaults filled in. Immutable, and injectable into artifacts and scoped beans.
 *
 * <p>A getter throws {@link NightshiftException} if the parameter is absent or is not of that type.
 *
 * @param values the values as text
 */
public record JobParameters(Map<String, String> values) implements Serializable {
    /** The parameter that numbers the instances whose other identifying parameters are equal. Every job accepts it. */
    public static final String RUN_ID = "run.id";

    public JobParameters {
        values = Collections.unmodifiableMap(new LinkedHashMap<>(values));
    }

    public boolean has(String name) {
        return values.containsKey(name);
    }

    public String getString(String name) {
        return get(name, ParameterType.TEXT);
    }

    public long getLong(String name) {
        return Long.parseLong(get(name, ParameterType.INTEGER));
    }

    public BigDecimal getDecimal(String name) {
        return new BigDecimal(get(name, ParameterType.DECIMAL));
    }

    public boolean getBoolean(String name) {
        return Boolean.parseBoolean(get(name, ParameterType.BOOLEAN));
    }

    public LocalDate getDate(String name) {
        return LocalDate.parse(get(name, ParameterType.DATE));
    }

    public Instant getInstant(String name) {
        return Instant.parse(get(name, ParameterType.INSTANT));
    }

    public Path getPath(String name) {
        return Path.of(get(name, ParameterType.PATH));
    }

    private String get(String name, ParameterType type) {
        String text = values.get(name);
        if (text == null) {
            throw new NightshiftException("Parameter '" + name + "' is missing. Give it as " + name + "=VALUE.");
        }
        try {
            return type.canonical(text);
        } catch (IllegalArgumentException e) {
            throw new NightshiftException("Parameter '" + name + "': " + e.getMessage() + ".", e);
        }
    }
}
