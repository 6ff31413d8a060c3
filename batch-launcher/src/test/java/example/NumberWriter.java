package example;

import jakarta.batch.api.chunk.AbstractItemWriter;
import jakarta.inject.Inject;
import java.sql.SQLException;
import java.util.List;
import javax.sql.DataSource;

/** Stores numbers in a table without a key, so that a double would show. */
public class NumberWriter extends AbstractItemWriter {
    @Inject
    DataSource dataSource;

    @Override
    public void writeItems(List<Object> numbers) throws SQLException {
        try (var connection = dataSource.getConnection();
                var statement = connection.createStatement()) {
            statement.execute("create table if not exists number (n bigint)");
            for (Object number : numbers) {
                statement.execute("insert into number values (" + number + ")");
            }
        }
    }
}
