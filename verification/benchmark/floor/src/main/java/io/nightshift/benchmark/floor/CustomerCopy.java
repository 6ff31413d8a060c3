package io.nightshift.benchmark.floor;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import de.siegmar.fastcsv.reader.CsvRecord;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.LocalDate;
import org.postgresql.PGConnection;

/** One chunk of customers in PostgreSQL's binary COPY format. Knows the benchmark's table, and nothing else. */
final class CustomerCopy {
    private static final byte[] HEADER = "PGCOPY\n\377\r\n\0\0\0\0\0\0\0\0\0".getBytes(ISO_8859_1);
    private static final long POSTGRES_EPOCH_DAY = LocalDate.of(2000, 1, 1).toEpochDay();

    private final ByteBuffer buffer = ByteBuffer.allocate(1 << 20).put(HEADER);

    void add(CsvRecord record) {
        buffer.putShort((short) 6);
        buffer.putInt(Long.BYTES).putLong(Long.parseLong(record.getField(0)));
        text(record.getField(1));
        text(record.getField(2));
        amount(new BigDecimal(record.getField(3)).movePointRight(2).longValueExact());
        date(record.getField(4));
        text(record.getField(5));
    }

    void send(Connection connection) throws SQLException {
        buffer.putShort((short) -1);
        var copy = connection.unwrap(PGConnection.class).getCopyAPI().copyIn("copy customer from stdin binary");
        copy.writeToCopy(buffer.array(), 0, buffer.position());
        copy.endCopy();
        buffer.position(HEADER.length);
    }

    private void text(String value) {
        byte[] bytes = value.getBytes(UTF_8);
        buffer.putInt(bytes.length).put(bytes);
    }

    /** A numeric is its digit count, weight, sign and scale, then digits in base 10,000. */
    private void amount(long cents) {
        long whole = Math.abs(cents) / 100;
        buffer.putInt(16).putShort((short) 4).putShort((short) 2);
        buffer.putShort((short) (cents < 0 ? 0x4000 : 0)).putShort((short) 2);
        buffer.putShort((short) (whole / 100_000_000)).putShort((short) (whole / 10_000 % 10_000));
        buffer.putShort((short) (whole % 10_000)).putShort((short) (Math.abs(cents) % 100 * 100));
    }

    private void date(String iso) {
        var date = LocalDate.of(
                Integer.parseInt(iso, 0, 4, 10), Integer.parseInt(iso, 5, 7, 10), Integer.parseInt(iso, 8, 10, 10));
        buffer.putInt(Integer.BYTES).putInt((int) (date.toEpochDay() - POSTGRES_EPOCH_DAY));
    }
}
