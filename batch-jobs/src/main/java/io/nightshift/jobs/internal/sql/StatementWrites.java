package io.nightshift.jobs.internal.sql;

import io.nightshift.item.BadItemException;
import io.nightshift.jobs.internal.mapping.Header;
import io.nightshift.jobs.internal.mapping.PerHeader;
import io.nightshift.jobs.internal.mapping.Row;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Runs a user's statement for each row, in one batch. */
public final class StatementWrites {
    private final NamedSql sql;
    private final Function<String, @Nullable Object> constants;
    private final boolean requireChange;
    private final PerHeader<int[]> sources;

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
                for (int i = 0; i < source.length; i++) {
                    dialect.bind(
                            statement,
                            i + 1,
                            source[i] < 0 ? constants.apply(sql.names().get(i)) : row.value(source[i]));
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
}
