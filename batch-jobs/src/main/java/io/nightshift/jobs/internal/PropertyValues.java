package io.nightshift.jobs.internal;

import io.nightshift.NightshiftException;
import io.nightshift.jobs.internal.fixed.FixedLayout;
import io.nightshift.jobs.internal.mapping.Notation;
import io.nightshift.spi.CheckedProperties;
import java.util.Optional;

/** Checks the properties of the ready artifacts before a job starts. A name means the same on each that has it. */
public final class PropertyValues implements CheckedProperties.ValueCheck {
    @Override
    public Optional<String> problem(String name, String value) {
        try {
            parse(name, value);
            return Optional.empty();
        } catch (NightshiftException e) {
            return Optional.ofNullable(e.getMessage());
        }
    }

    private static void parse(String name, String value) {
        var _ = switch (name) {
            case "accept-changed",
                    "allow-missing",
                    "array",
                    "create",
                    "header",
                    "overwrite",
                    "partition-suffix",
                    "repeat",
                    "require-change" -> Settings.flag(name, value);
            case "header-line", "max-record-size", "page-size", "partitions", "rows-per-file", "threads" ->
                Settings.positive(name, value);
            case "max-unpacked-size", "skip-lines" -> Settings.number(name, value, 0, Long.MAX_VALUE);
            case "empty-rows" -> Settings.choice(name, value, "skip", "keep");
            case "footnotes" -> Settings.choice(name, value, "reject", "keep");
            case "formulas" -> Settings.choice(name, value, "guard", "keep");
            case "line-end" -> Settings.choice(name, value, "lf", "crlf");
            case "mode" -> Settings.choice(name, value, "insert", "upsert");
            case "short-lines" -> Settings.choice(name, value, "reject", "pad");
            case "totals", "unnamed-columns" -> Settings.choice(name, value, "reject", "skip", "keep");
            case "unit" -> Settings.choice(name, value, "characters", "bytes");
            case "fields" -> FixedLayout.parse(value, "characters");
            case "encoding" -> Settings.charset(value);
            case "separator" -> Settings.separator(value);
            case "ignore-lines" -> Settings.pattern(name, value);
            case "timeout" -> Settings.duration(name, value);
            case "decimal" -> new Notation(value, null, null);
            case "date-format" -> new Notation(null, value, null);
            case "time-zone" -> new Notation(null, null, value);
            default -> value;
        };
    }
}
