package io.nightshift.persistence.internal;

import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;

/** One parameter of an execution. */
public record StoredParameter(String name, String value, String type, boolean identifying, boolean defaulted) {
    public static Map<String, String> values(Collection<StoredParameter> parameters) {
        var values = new LinkedHashMap<String, String>();
        parameters.forEach(parameter -> values.put(parameter.name(), parameter.value()));
        return values;
    }
}
