package io.nightshift.runtime.internal.execution;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.Serializable;
import java.io.StreamCorruptedException;
import java.io.UncheckedIOException;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The stored form of a map of texts, whole numbers and flags, which is what most checkpoints are. It is smaller
 * than Java's serialisation, and far cheaper to write for every chunk.
 */
final class PlainMaps {
    /** No serialised object begins so. */
    private static final byte FORMAT = 1;

    private static final int LONGEST_TEXT = 0xffff / 3;

    private PlainMaps() {}

    /** Null if a value is of another kind. */
    static byte @Nullable [] write(Map<String, Serializable> values) {
        var bytes = new ByteArrayOutputStream(256);
        try (var out = new DataOutputStream(bytes)) {
            out.writeByte(FORMAT);
            for (Map.Entry<String, Serializable> entry : values.entrySet()) {
                if (entry.getKey().length() > LONGEST_TEXT || !writeValue(out, entry.getValue())) {
                    return null;
                }
                out.writeUTF(entry.getKey());
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    static boolean isPlain(byte[] stored) {
        return stored.length > 0 && stored[0] == FORMAT;
    }

    static void read(byte[] stored, Map<String, Serializable> values) throws IOException {
        var in = new DataInputStream(new ByteArrayInputStream(stored, 1, stored.length));
        for (int kind = in.read(); kind >= 0; kind = in.read()) {
            Serializable value = switch (kind) {
                case 'S' -> in.readUTF();
                case 'L' -> Long.valueOf(in.readLong());
                case 'I' -> Integer.valueOf(in.readInt());
                case 'T', 'F' -> Boolean.valueOf(kind == 'T');
                default -> throw new StreamCorruptedException("unknown kind of value " + kind);
            };
            values.put(in.readUTF(), value);
        }
    }

    private static boolean writeValue(DataOutputStream out, Serializable value) throws IOException {
        switch (value) {
            case String text
            when text.length() <= LONGEST_TEXT -> {
                out.writeByte('S');
                out.writeUTF(text);
            }
            case Long number -> {
                out.writeByte('L');
                out.writeLong(number);
            }
            case Integer number -> {
                out.writeByte('I');
                out.writeInt(number);
            }
            case Boolean flag -> out.writeByte(flag ? 'T' : 'F');
            default -> {
                return false;
            }
        }
        return true;
    }
}
