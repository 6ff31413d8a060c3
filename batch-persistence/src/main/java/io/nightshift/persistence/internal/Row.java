package io.nightshift.persistence.internal;

import static java.util.Objects.requireNonNull;

import jakarta.batch.runtime.BatchStatus;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** The current row of a result, by its columns' names. */
record Row(ResultSet result, Database database) {
    long id() throws SQLException {
        return number("id");
    }

    long number(String column) throws SQLException {
        return result.getLong(column);
    }

    @Nullable
    Double fractionOrNull(String column) throws SQLException {
        double value = result.getDouble(column);
        return result.wasNull() ? null : value;
    }

    boolean truth(String column) throws SQLException {
        return result.getBoolean(column);
    }

    String text(String column) throws SQLException {
        return result.getString(column);
    }

    @Nullable
    String textOrNull(String column) throws SQLException {
        return result.getString(column);
    }

    byte[] bytes(String column) throws SQLException {
        return result.getBytes(column);
    }

    byte @Nullable [] bytesOrNull(String column) throws SQLException {
        return result.getBytes(column);
    }

    BatchStatus status(String column) throws SQLException {
        return BatchStatus.valueOf(text(column));
    }

    Instant instant(String column) throws SQLException {
        return requireNonNull(instantOrNull(column));
    }

    @Nullable
    Instant instantOrNull(String column) throws SQLException {
        return database.instant(result, column);
    }

    Object[] values() throws SQLException {
        var values = new Object[result.getMetaData().getColumnCount()];
        for (int i = 0; i < values.length; i++) {
            values[i] = result.getObject(i + 1);
        }
        return values;
    }
}
