package io.nightshift.benchmark.jberet;

import de.siegmar.fastcsv.reader.CsvRecord;
import jakarta.batch.api.chunk.AbstractItemWriter;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.List;

public class CustomerWriter extends AbstractItemWriter {
    @Override
    public void writeItems(List<Object> items) throws SQLException {
        try (var connection = JberetPeer.POOL.getConnection();
                var insert = connection.prepareStatement("insert into customer values (?, ?, ?, ?, ?, ?)")) {
            connection.setAutoCommit(false);
            for (Object item : items) {
                var record = (CsvRecord) item;
                insert.setLong(1, Long.parseLong(record.getField(0)));
                insert.setString(2, record.getField(1));
                insert.setString(3, record.getField(2));
                insert.setBigDecimal(4, new BigDecimal(record.getField(3)));
                insert.setObject(5, LocalDate.parse(record.getField(4)));
                insert.setString(6, record.getField(5));
                insert.addBatch();
            }
            insert.executeBatch();
            connection.commit();
        }
    }
}
