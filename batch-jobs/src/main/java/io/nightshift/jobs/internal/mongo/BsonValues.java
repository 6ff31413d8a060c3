package io.nightshift.jobs.internal.mongo;

import io.nightshift.item.BadItemException;
import io.nightshift.jobs.internal.mapping.Converters;
import io.nightshift.jobs.internal.mapping.Json;
import io.nightshift.jobs.internal.mapping.JsonText;
import io.nightshift.jobs.internal.mapping.Notation;
import io.nightshift.jobs.internal.mapping.Rows;
import io.nightshift.jobs.internal.mapping.Unfit;
import io.nightshift.jobs.internal.mapping.Values;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.temporal.ChronoField;
import java.time.temporal.Temporal;
import java.util.Collection;
import java.util.Date;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.bson.Document;
import org.bson.types.Binary;
import org.bson.types.Decimal128;
import org.jspecify.annotations.Nullable;

/** Converts between Java's values and the driver's, exactly or not at all. */
public final class BsonValues {
    private BsonValues() {}

    /**
     * The fields as a document.
     *
     * @throws BadItemException if BSON cannot hold a value
     */
    public static Document document(Map<?, ?> fields) {
        var document = new Document();
        fields.forEach((name, value) -> {
            try {
                document.put(String.valueOf(name), toBson(value));
            } catch (Unfit e) {
                throw new BadItemException(e.describe(String.valueOf(name), value));
            }
        });
        return document;
    }

    static @Nullable Object toBson(@Nullable Object value) {
        if (value == null
                || value instanceof Boolean
                || value instanceof byte[]
                || value instanceof UUID
                || value.getClass().getName().startsWith("org.bson.types.")) {
            return value;
        } else if (value instanceof BigDecimal || value instanceof BigInteger) {
            return decimal(new BigDecimal(value.toString()));
        } else if (value instanceof Number) {
            return value instanceof Float ? Double.valueOf(value.toString()) : value;
        } else if (value instanceof JsonText json) {
            return toBson(Json.parse(json.source()));
        } else if (value instanceof Collection<?> items) {
            return items.stream().map(BsonValues::toBson).toList();
        } else if (Values.isNested(value)) {
            return document(new Rows().of(value));
        }
        boolean moment = value instanceof java.util.Date
                || (value instanceof Temporal temporal
                        && (temporal instanceof Instant || temporal.isSupported(ChronoField.EPOCH_DAY)));
        return moment ? instant(value) : Values.text(value);
    }

    @SuppressWarnings("JavaUtilDate")
    static @Nullable Object fromBson(@Nullable Object value) {
        return switch (value) {
            case Date date -> date.toInstant();
            case Decimal128 number ->
                number.isFinite() ? new BigDecimal(number.toString()) : (Object) number.doubleValue();
            case Binary binary -> binary.getData();
            case List<?> items -> items.stream().map(BsonValues::fromBson).toList();
            case Map<?, ?> fields -> {
                Map<String, @Nullable Object> converted = new LinkedHashMap<>();
                fields.forEach((name, field) -> converted.put(String.valueOf(name), fromBson(field)));
                yield converted;
            }
            case null, default -> value;
        };
    }

    /** MongoDB's dates are instants, and by custom a local one stands for itself in UTC. */
    static Notation notation() {
        return new Notation(null, null, "UTC");
    }

    private static Object instant(Object value) {
        if (Converters.offsetTimestamp(3).convert(value, notation()) instanceof OffsetDateTime moment) {
            return moment.toInstant();
        }
        throw new Unfit("a finite date");
    }

    private static Decimal128 decimal(BigDecimal number) {
        try {
            return new Decimal128(number);
        } catch (NumberFormatException e) {
            throw new Unfit("at most 34 digits");
        }
    }
}
