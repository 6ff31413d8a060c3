package io.nightshift.jobs.internal.sql;

import io.nightshift.NightshiftException;
import io.nightshift.item.BadItemException;
import io.nightshift.jobs.internal.input.Entry;
import io.nightshift.jobs.internal.mapping.Converter;
import io.nightshift.jobs.internal.mapping.Header;
import io.nightshift.jobs.internal.mapping.PerHeader;
import io.nightshift.jobs.internal.mapping.Row;
import io.nightshift.jobs.internal.mapping.Values;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Runs a user's statement for each row, in one batch. */
public final class StatementWrites {
    private final NamedSql sql;
    private final Function<String, @Nullable Object> constants;
    private final boolean requireChange;
    private final PerHeader<int[]> sources;
    private @Nullable PerHeader<Converter[]> converters;

    /** @param constants gives the values that the rows do not have */
    public StatementWrites(NamedSql sql, Function<String, @Nullable Object> constants, boolean requireChange) {
        this.sql = sql;
        this.constants = constants;
        this.requireChange = requireChange && sql.changesRows();
        sources = new PerHeader<>(header -> sql.names().stream()
                .mapToInt(name -> Header.find(name, header.names()))
                .toArray());
    }

    public void write(Connection connection, List<Row> rows) throws Exception {
        Dialect dialect = Dialect.of(connection);
        try (PreparedStatement statement = connection.prepareStatement(sql.jdbc())) {
            for (Row row : rows) {
                int[] source = sources.get(row.header());
                if (converters == null && row.origin() instanceof Entry) {
                    List<Optional<Converter>> types = ParameterTypes.of(connection, statement, sql);
                    converters = new PerHeader<>(header -> converters(header, types));
                }
                for (int i = 0; i < source.length; i++) {
                    dialect.bind(
                            statement,
                            i + 1,
                            source[i] < 0 ? constants.apply(sql.names().get(i)) : value(row, source[i], i));
                }
                statement.addBatch();
            }
            int[] changes = statement.executeBatch();
            if (requireChange && Arrays.stream(changes).anyMatch(count -> count == 0)) {
                throw new BadItemException("the statement changed no row (require-change=false allows that)");
            }
        } catch (SQLException e) {
            throw TableWrites.explain(dialect, e, null);
        }
    }

    /** A file's text is converted for its place in the statement. Any other value has its type already. */
    private @Nullable Object value(Row row, int index, int parameter) {
        return converters != null && row.origin() instanceof Entry && row.value(index) instanceof String
                ? row.convert(index, row.header().names().get(index), converters.get(row.header())[parameter])
                : row.value(index);
    }

    private Converter[] converters(Header header, List<Optional<Converter>> types) {
        int[] source = sources.get(header);
        var chosen = new Converter[source.length];
        for (int i = 0; i < source.length; i++) {
            chosen[i] = types.get(i).orElse(untyped(sql.names().get(i)));
            if (source[i] >= 0 && chosen[i].kind() != Converter.Kind.OTHER) {
                header.notation().expect(header.names().get(source[i]), chosen[i]);
            }
        }
        return chosen;
    }

    private static Converter untyped(String name) {
        return new Converter(Converter.Kind.OTHER, (value, notation) -> {
            if (notation.respells(Values.trim((String) value))) {
                throw new NightshiftException(
                        "The statement does not show whether :" + name + " is a number, a date or a text, so "
                                + Values.quoted(value) + " cannot be read. Write such as cast(:" + name
                                + " as numeric), date(:" + name + ") or cast(:" + name + " as text).");
            }
            return value;
        });
    }
}
