package io.nightshift.se.internal;

import java.sql.CallableStatement;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.sql.Timestamp;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.TemporalAccessor;
import java.util.Locale;
import java.util.function.Function;
import org.hibernate.boot.model.TypeContributions;
import org.hibernate.community.dialect.SQLiteDialect;
import org.hibernate.dialect.DatabaseVersion;
import org.hibernate.service.ServiceRegistry;
import org.hibernate.type.SqlTypes;
import org.hibernate.type.descriptor.ValueBinder;
import org.hibernate.type.descriptor.ValueExtractor;
import org.hibernate.type.descriptor.WrapperOptions;
import org.hibernate.type.descriptor.java.JavaType;
import org.hibernate.type.descriptor.jdbc.BasicBinder;
import org.hibernate.type.descriptor.jdbc.BasicExtractor;
import org.hibernate.type.descriptor.jdbc.JdbcLiteralFormatter;
import org.hibernate.type.descriptor.jdbc.JdbcType;
import org.hibernate.type.descriptor.jdbc.spi.JdbcTypeRegistry;
import org.jspecify.annotations.Nullable;

/** SQLite with dates and times as ISO text, which people and SQLite's own functions can read, not as epoch numbers. */
final class IsoSqliteDialect extends SQLiteDialect {
    /** A fixed width, so that the texts sort as the times do. */
    private static final DateTimeFormatter TIMESTAMP =
            DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss.SSSSSS", Locale.ROOT);

    IsoSqliteDialect() {
        super(DatabaseVersion.make(3, 45));
    }

    @Override
    public void contributeTypes(TypeContributions contributions, ServiceRegistry services) {
        super.contributeTypes(contributions, services);
        JdbcTypeRegistry types = contributions.getTypeConfiguration().getJdbcTypeRegistry();
        types.addDescriptor(new IsoText<>(SqlTypes.DATE, LocalDate.class, LocalDate::toString, LocalDate::parse));
        types.addDescriptor(new IsoText<>(
                SqlTypes.TIME, LocalTime.class, DateTimeFormatter.ISO_LOCAL_TIME::format, LocalTime::parse));
        types.addDescriptor(new IsoText<>(
                SqlTypes.TIMESTAMP,
                Timestamp.class,
                time -> TIMESTAMP.format(time.toLocalDateTime()),
                text -> Timestamp.valueOf(LocalDateTime.parse(text.replace(' ', 'T')))));
        types.addDescriptor(new IsoText<>(
                SqlTypes.TIMESTAMP_UTC,
                Instant.class,
                time -> TIMESTAMP.format(time.atOffset(ZoneOffset.UTC)) + "Z",
                IsoSqliteDialect::instant));
    }

    /** A time without an offset, as SQLite's own functions write it, is in UTC. */
    private static Instant instant(String text) {
        TemporalAccessor time = DateTimeFormatter.ISO_DATE_TIME.parseBest(
                text.replace(' ', 'T'), OffsetDateTime::from, LocalDateTime::from);
        return time instanceof LocalDateTime local ? local.toInstant(ZoneOffset.UTC) : Instant.from(time);
    }

    private record IsoText<V>(int code, Class<V> valueType, Function<V, String> print, Function<String, V> parse)
            implements JdbcType {
        @Override
        public int getJdbcTypeCode() {
            return code == SqlTypes.TIMESTAMP_UTC ? SqlTypes.TIMESTAMP : code;
        }

        @Override
        public int getDefaultSqlTypeCode() {
            return code;
        }

        @Override
        public <T> JdbcLiteralFormatter<T> getJdbcLiteralFormatter(JavaType<T> javaType) {
            return (sql, value, dialect, options) ->
                    sql.appendSingleQuoteEscapedString(print.apply(javaType.unwrap(value, valueType, options)));
        }

        @Override
        public <X> ValueBinder<X> getBinder(JavaType<X> javaType) {
            return new BasicBinder<>(javaType, this) {
                @Override
                protected void doBind(PreparedStatement statement, X value, int index, WrapperOptions options)
                        throws SQLException {
                    statement.setString(index, print.apply(javaType.unwrap(value, valueType, options)));
                }

                @Override
                protected void doBind(CallableStatement statement, X value, String name, WrapperOptions options)
                        throws SQLException {
                    throw new SQLFeatureNotSupportedException("SQLite has no stored procedures");
                }
            };
        }

        @Override
        public <X> ValueExtractor<X> getExtractor(JavaType<X> javaType) {
            return new BasicExtractor<>(javaType, this) {
                @Override
                protected @Nullable X doExtract(ResultSet row, int index, WrapperOptions options) throws SQLException {
                    String text = row.getString(index);
                    return text == null ? null : javaType.wrap(parse.apply(text), options);
                }

                @Override
                protected X doExtract(CallableStatement statement, int index, WrapperOptions options)
                        throws SQLException {
                    throw new SQLFeatureNotSupportedException("SQLite has no stored procedures");
                }

                @Override
                protected X doExtract(CallableStatement statement, String name, WrapperOptions options)
                        throws SQLException {
                    return doExtract(statement, 0, options);
                }
            };
        }
    }
}
