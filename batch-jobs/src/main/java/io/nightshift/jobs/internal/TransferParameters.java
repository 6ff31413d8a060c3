package io.nightshift.jobs.internal;

import io.nightshift.NightshiftException;
import io.nightshift.jobs.internal.input.Globs;
import io.nightshift.jobs.internal.input.GridOptions;
import io.nightshift.jobs.internal.mapping.Notation;
import io.nightshift.parameter.JobParameters;
import io.nightshift.parameter.ParametersValidator;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Checks the parameters of the ready import and export jobs before anything is stored. */
public final class TransferParameters implements ParametersValidator {
    @Override
    public List<String> validate(JobParameters parameters) {
        Map<String, String> values = new HashMap<>(parameters.values());
        values.values().removeIf(String::isEmpty);
        try {
            Settings.charset(values.getOrDefault("encoding", "UTF-8"));
            Settings.separator(values.getOrDefault("separator", ","));
            if (values.containsKey("input")) {
                var _ = new Notation(values.get("decimal"), values.get("date-format"), values.get("time-zone"));
                GridOptions.of(
                        values.getOrDefault("header", "true"),
                        values.get("header-line"),
                        values.get("columns"),
                        null,
                        "reject");
                Globs.require(parameters.getString("input"));
            } else if (values.containsKey("table") == values.containsKey("query")) {
                return List.of("Give either table=NAME or query=SQL.");
            }
            return List.of();
        } catch (NightshiftException e) {
            return List.of(String.valueOf(e.getMessage()));
        } catch (IOException e) {
            return List.of("Cannot look for " + values.get("input") + ": " + e + ".");
        }
    }
}
