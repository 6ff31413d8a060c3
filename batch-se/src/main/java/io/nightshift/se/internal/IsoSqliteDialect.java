package io.nightshift.se.internal;

import io.nightshift.NightshiftException;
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
import org.hibernate.engine.spi.SessionFactoryImplementor;
import org.hibernate.query.common.TemporalUnit;
import org.hibernate.query.sqm.CastType;
import org.hibernate.service.ServiceRegistry;
import org.hibernate.sql.ast.SqlAstTranslator;
import org.hibernate.sql.ast.SqlAstTranslatorFactory;
import org.hibernate.sql.ast.spi.StandardSqlAstTranslatorFactory;
import org.hibernate.sql.exec.spi.JdbcOperation;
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

    @Override
    public SqlAstTranslatorFactory getSqlAstTranslatorFactory() {
        return new StandardSqlAstTranslatorFactory() {
            @Override
            protected <T extends JdbcOperation> SqlAstTranslator<T> buildTranslator(
                    SessionFactoryImplementor factory, org.hibernate.sql.ast.tree.Statement statement) {
                return new TimeComparingTranslator<>(factory, statement);
            }
        };
    }

    /** The inherited patterns yield text, which SQLite finds greater than any number, and a day that is one too high. */
    @Override
    public String extractPattern(TemporalUnit unit) {
        return switch (unit) {
            case SECOND -> "cast(strftime('%f',?2) as real)";
            case DAY, DAY_OF_MONTH -> "cast(strftime('%d',?2) as integer)";
            case QUARTER -> "((strftime('%m',?2)+2)/3)";
            case MINUTE, HOUR, MONTH, YEAR, DAY_OF_WEEK, DAY_OF_YEAR, EPOCH, WEEK ->
                "cast(" + super.extractPattern(unit) + " as integer)";
            default -> throw notOnSqlite();
        };
    }

    @Override
    @SuppressWarnings({"deprecation", "removal"}) // The inherited signature has such types.
    public String timestampaddPattern(
            TemporalUnit unit, jakarta.persistence.TemporalType type, org.hibernate.query.sqm.IntervalType interval) {
        if (type != jakarta.persistence.TemporalType.DATE) {
            throw notOnSqlite();
        }
        return switch (unit) {
            case DAY, MONTH, YEAR -> "date(?3,(?2)||' ?1','floor')";
            case WEEK -> "date(?3,((?2)*7)||' days')";
            default -> throw notOnSqlite();
        };
    }

    @Override
    @SuppressWarnings({"deprecation", "removal"}) // The inherited signature has such types.
    public String timestampdiffPattern(
            TemporalUnit unit, jakarta.persistence.TemporalType from, jakarta.persistence.TemporalType to) {
        if (unit != TemporalUnit.DAY || from != jakarta.persistence.TemporalType.DATE || to != from) {
            throw notOnSqlite();
        }
        return "cast(julianday(?3)-julianday(?2) as integer)";
    }

    @Override
    public String castPattern(CastType from, CastType to) {
        return switch (to) {
            case DATE -> "date(?1)";
            case TIME -> "time(?1)";
            case TIMESTAMP -> "datetime(?1)";
            default -> super.castPattern(from, to);
        };
    }

    @Override
    public String currentDate() {
        return "date('now','localtime')";
    }

    @Override
    public String currentTime() {
        return "time('now','localtime')";
    }

    @Override
    public String currentLocalTimestamp() {
        return "datetime('now','localtime','subsec')";
    }

    private static NightshiftException notOnSqlite() {
        return new NightshiftException(
                "SQLite cannot do this query's arithmetic on times exactly. Work the value out in Java, and pass it as a parameter.");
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
