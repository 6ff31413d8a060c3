package io.nightshift.jobs.internal.sql;

import io.nightshift.jobs.internal.csv.CsvFormat;
import io.nightshift.jobs.internal.mapping.JsonText;
import java.math.BigDecimal;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;

/** The types that PostgreSQL can spell as the CSV writer does, and how that text becomes a value again. */
enum CopiedType {
    WHOLE("%s", Long::valueOf),
    NUMERIC("%s", text -> text.endsWith("N") || text.endsWith("y") ? Double.valueOf(text) : new BigDecimal(text)),
    TEXT("%s", text -> text),
    JSONB("%s", JsonText::new),
    ID("%s", UUID::fromString),
    DATE("%s", PostgresTypes::date),
    TIMESTAMP("%s", PostgresTypes::timestamp),
    INSTANT("(%s at time zone 'UTC')::text || 'Z'", PostgresTypes::instant),
    TRUTH("%s::text", Boolean::valueOf);

    private final String expression;

    @SuppressWarnings("ImmutableEnumChecker") // None has state.
    private final Function<String, Object> parser;

    CopiedType(String expression, Function<String, Object> parser) {
        this.expression = expression;
        this.parser = parser;
    }

    /** Empty for a type whose text may differ from the writer's. */
    static Optional<CopiedType> of(String type) {
        return Optional.ofNullable(
                switch (type) {
                    case "int2", "int4", "int8", "smallserial", "serial", "bigserial" -> WHOLE;
                    case "numeric" -> NUMERIC;
                    case "jsonb" -> JSONB;
                    case "uuid" -> ID;
                    case "date" -> DATE;
                    case "timestamp" -> TIMESTAMP;
                    case "timestamptz" -> INSTANT;
                    case "bool" -> TRUTH;
                    case "float4", "float8", "json", "bytea" -> null;
                    default -> TEXT;
                });
    }

    String select(String column) {
        return expression.replace("%s", Dialect.quote(column));
    }

    /** Whether the column is selected as it is, so that its text can stand in a checkpoint. */
    boolean suitsKey() {
        return this != INSTANT && this != TRUTH;
    }

    Object parse(String text) {
        return parser.apply(text);
    }

    /** Whether the writer would leave this field, from its first byte to its end, as it is. */
    boolean isPlain(byte[] line, int from, int to) {
        return switch (this) {
            case TEXT, JSONB -> !CsvFormat.mayChange(line, line[from] == '"' ? from + 1 : from);
            // The years before 1 and after 9999 are spelt differently.
            case DATE, TIMESTAMP, INSTANT -> line[from + 4] == '-' && line[to - 1] != 'C' && line[to - 2] != 'C';
            case WHOLE, NUMERIC, ID, TRUTH -> true;
        };
    }
}
