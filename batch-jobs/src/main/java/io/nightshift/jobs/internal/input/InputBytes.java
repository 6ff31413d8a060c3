package io.nightshift.jobs.internal.input;

import io.nightshift.spi.InputFingerprint;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.zip.CRC32C;
import java.util.zip.CheckedInputStream;
import java.util.zip.GZIPInputStream;

/** The bytes of an input, unpacked if its name ends in {@code .gz}. Keeps the file's fingerprint on the way. */
public final class InputBytes implements Closeable {
    private static final int BUFFER = 64 * 1024;

    private final Input input;
    private final long size;
    private final CRC32C checksum = new CRC32C();
    private final Meter raw;
    private final InputStream stream;

    public InputBytes(Input input) throws IOException {
        this.input = input;
        size = Files.size(input.file());
        raw = new Meter(new CheckedInputStream(Files.newInputStream(input.file()), checksum));
        try {
            stream = isGzip(input.file()) ? unpacked(input, new GZIPInputStream(raw, BUFFER)) : raw;
        } catch (IOException e) {
            raw.close();
            throw e;
        }
    }

    public static boolean isGzip(Path file) {
        return file.toString().toLowerCase(Locale.ROOT).endsWith(".gz");
    }

    /** Holds a stream of unpacked bytes to the input's limit. */
    public static InputStream unpacked(Input input, InputStream bytes) throws IOException {
        long limit = input.unpackedLimit();
        return new Meter(bytes).allow(limit, () -> input.unpacksTooFar(limit));
    }

    public InputStream stream() {
        return stream;
    }

    /** The share of the file that has been fetched. */
    public double progress() {
        return size == 0 ? 1 : Math.min(1, (double) raw.count() / size);
    }

    /** Reads the rest of the file. */
    public InputFingerprint fingerprint() throws IOException {
        raw.transferTo(OutputStream.nullOutputStream());
        return new InputFingerprint(input.file(), raw.count(), checksum.getValue());
    }

    @Override
    public void close() throws IOException {
        stream.close();
    }
}
