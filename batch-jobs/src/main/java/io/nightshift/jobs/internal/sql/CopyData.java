package io.nightshift.jobs.internal.sql;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.nightshift.jobs.internal.mapping.Dates;
import io.nightshift.jobs.internal.mapping.Numbers;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.time.temporal.Temporal;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Encodes converted rows for PostgreSQL's COPY: in binary if every column's type allows it, or else as text. */
final class CopyData {
    private static final byte[] SIGNATURE = {'P', 'G', 'C', 'O', 'P', 'Y', '\n', (byte) 0xff, '\r', '\n', 0};
    private static final long EPOCH_DAY = LocalDate.of(2000, 1, 1).toEpochDay();
    private static final long EPOCH_SECOND = EPOCH_DAY * 86_400;
    private static final int FIXED_ROOM = 64;
    private static final int GROUP = 10_000;
    private static final int GROUP_DIGITS = 4;
    private static final int LONG_DIGITS = 15;

    private enum Wire {
        INT2,
        INT4,
        INT8,
        NUMERIC,
        FLOAT4,
        FLOAT8,
        BOOL,
        TEXT,
        JSONB,
        DATE,
        TIMESTAMP,
        UUID,
        BYTEA,
        NONE
    }

    private final Wire[] wires;
    private final boolean binary;
    private ByteBuffer out = ByteBuffer.allocate(32 * 1024);
    private short[] groups = new short[8];

    CopyData(List<Column> columns) {
        wires = columns.stream().map(column -> wire(column.type())).toArray(Wire[]::new);
        binary = !Arrays.asList(wires).contains(Wire.NONE);
    }

    String format() {
        return binary ? "binary" : "text";
    }

    /** What was encoded since it was last cleared. */
    ByteBuffer buffer() {
        return out;
    }

    void begin() {
        out.clear();
        if (binary) {
            out.put(SIGNATURE).putLong(0);
        }
    }

    void row(@Nullable Object[] values) {
        if (!binary) {
            textRow(values);
            return;
        }
        reserve(FIXED_ROOM).putShort((short) values.length);
        for (int i = 0; i < values.length; i++) {
            Object value = values[i];
            reserve(FIXED_ROOM);
            if (value == null) {
                out.putInt(-1);
            } else {
                value(wires[i], value);
            }
        }
    }

    void end() {
        if (binary) {
            reserve(FIXED_ROOM).putShort((short) -1);
        }
    }

    private static Wire wire(String type) {
        return switch (type) {
            case "text", "varchar", "bpchar", "enum", "json" -> Wire.TEXT;
            case "timestamptz" -> Wire.TIMESTAMP;
            case "int2",
                    "int4",
                    "int8",
                    "numeric",
                    "float4",
                    "float8",
                    "bool",
                    "jsonb",
                    "date",
                    "timestamp",
                    "uuid",
                    "bytea" -> Wire.valueOf(type.toUpperCase(Locale.ROOT));
            default -> Wire.NONE;
        };
    }

    private void value(Wire wire, Object value) {
        switch (wire) {
            case INT2 -> out.putInt(2).putShort(((Long) value).shortValue());
            case INT4 -> out.putInt(4).putInt(((Long) value).intValue());
            case INT8 -> out.putInt(8).putLong((Long) value);
            case FLOAT4 -> out.putInt(4).putFloat((Float) value);
            case FLOAT8 -> out.putInt(8).putDouble((Double) value);
            case BOOL -> out.putInt(1).put((byte) ((Boolean) value ? 1 : 0));
            case NUMERIC -> numeric(value);
            case TEXT -> bytes(((String) value).getBytes(UTF_8));
            case JSONB -> bytes(("\1" + value).getBytes(UTF_8));
            case BYTEA -> bytes((byte[]) value);
            case DATE -> out.putInt(4).putInt(days((LocalDate) value));
            case TIMESTAMP -> out.putInt(8).putLong(micros((Temporal) value));
            case UUID ->
                out.putInt(16)
                        .putLong(((UUID) value).getMostSignificantBits())
                        .putLong(((UUID) value).getLeastSignificantBits());
            case NONE -> throw new IllegalStateException();
        }
    }

    private void bytes(byte[] bytes) {
        reserve(bytes.length + FIXED_ROOM).putInt(bytes.length).put(bytes);
    }

    private static int days(LocalDate date) {
        int infinity = Dates.infinity(date);
        return infinity == 0
                ? (int) (date.toEpochDay() - EPOCH_DAY)
                : infinity > 0 ? Integer.MAX_VALUE : Integer.MIN_VALUE;
    }

    private static long micros(Temporal moment) {
        int infinity = Dates.infinity(moment);
        if (infinity != 0) {
            return infinity > 0 ? Long.MAX_VALUE : Long.MIN_VALUE;
        }
        long seconds = moment instanceof OffsetDateTime withOffset
                ? withOffset.toEpochSecond()
                : ((LocalDateTime) moment).toEpochSecond(ZoneOffset.UTC);
        return (seconds - EPOCH_SECOND) * 1_000_000 + moment.get(ChronoField.MICRO_OF_SECOND);
    }

    /** Digits in base 10,000, after their count, the weight of the first, the sign and the scale. */
    private void numeric(Object value) {
        if (value instanceof Double special) {
            int sign = special.isNaN() ? 0xc000 : special > 0 ? 0xd000 : 0xf000;
            out.putInt(8).putInt(0).putShort((short) sign).putShort((short) 0);
            return;
        }
        BigDecimal number = (BigDecimal) value;
        int scale = Math.max(0, Math.min(number.scale(), 0x3fff));
        int fractionGroups = (scale + GROUP_DIGITS - 1) / GROUP_DIGITS;
        int count = split(number.scaleByPowerOfTen(fractionGroups * GROUP_DIGITS));
        reserve(2 * count + FIXED_ROOM)
                .putInt(8 + 2 * count)
                .putShort((short) count)
                .putShort((short) (count == 0 ? 0 : count - fractionGroups - 1))
                .putShort((short) (number.signum() < 0 ? 0x4000 : 0))
                .putShort((short) scale);
        while (count > 0) {
            out.putShort(groups[--count]);
        }
    }

    /** Fills the groups from a whole number, the lowest first, and returns how many there are. */
    private int split(BigDecimal whole) {
        int count = 0;
        if (whole.scale() <= 0 && Numbers.wholeDigits(whole) <= LONG_DIGITS) {
            long unscaled = whole.scaleByPowerOfTen(whole.scale()).longValue();
            for (long rest = Math.abs(unscaled) * Numbers.tenTo(-whole.scale()); rest > 0; rest /= GROUP) {
                groups[count++] = (short) (rest % GROUP);
            }
            return count;
        }
        String digits = whole.toBigInteger().abs().toString();
        groups = new short[Math.max(groups.length, digits.length() / GROUP_DIGITS + 1)];
        for (int end = digits.length(); end > 0; end -= GROUP_DIGITS) {
            groups[count++] = (short) Integer.parseInt(digits, Math.max(0, end - GROUP_DIGITS), end, 10);
        }
        return count;
    }

    private void textRow(@Nullable Object[] values) {
        for (int i = 0; i < values.length; i++) {
            Object value = values[i];
            byte[] bytes =
                    value == null ? new byte[0] : PostgresTypes.text(value).getBytes(UTF_8);
            reserve(2 * bytes.length + FIXED_ROOM);
            if (value == null) {
                out.put((byte) '\\').put((byte) 'N');
            }
            for (byte next : bytes) {
                int special = next > '\r' && next != '\\' ? -1 : "\\\t\n\r".indexOf(next);
                if (special < 0) {
                    out.put(next);
                } else {
                    out.put((byte) '\\').put((byte) "\\tnr".charAt(special));
                }
            }
            out.put((byte) (i + 1 < values.length ? '\t' : '\n'));
        }
    }

    private ByteBuffer reserve(int bytes) {
        if (out.remaining() < bytes) {
            out = ByteBuffer.allocate(out.capacity() + bytes).put(out.flip());
        }
        return out;
    }
}
