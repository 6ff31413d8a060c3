package io.nightshift.ee.internal;

import jakarta.persistence.AttributeConverter;
import jakarta.persistence.Converter;
import java.sql.Timestamp;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** JPA 3.1 has no mapping for {@link Instant}, and EclipseLink would serialise it. */
@Converter(autoApply = true)
public final class InstantConverter implements AttributeConverter<Instant, Timestamp> {
    @Override
    public @Nullable Timestamp convertToDatabaseColumn(@Nullable Instant time) {
        return time == null ? null : Timestamp.from(time);
    }

    @Override
    public @Nullable Instant convertToEntityAttribute(@Nullable Timestamp time) {
        return time == null ? null : time.toInstant();
    }
}
