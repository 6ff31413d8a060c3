package com.example.ledger;

import jakarta.batch.api.chunk.AbstractItemWriter;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import java.sql.SQLException;
import java.util.List;
import javax.sql.DataSource;

@Named
public class EntryWriter extends AbstractItemWriter {
    @Inject
    DataSource database;

    @Override
    public void writeItems(List<Object> entries) throws SQLException {
        try (var connection = database.getConnection();
                var insert = connection.prepareStatement("insert into entry values (?)")) {
            for (Object entry : entries) {
                insert.setObject(1, entry);
                insert.addBatch();
            }
            insert.executeBatch();
        }
    }
}
