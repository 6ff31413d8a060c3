package io.nightshift.spi;

import io.nightshift.NightshiftException;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.CRC32C;
import java.util.zip.CheckedInputStream;

/**
 * The content of a file, in brief. It detects accidents, not forgery.
 *
 * @param crc32c the {@link CRC32C} of all its bytes
 */
public record InputFingerprint(Path file, long size, long crc32c) {
    /** Reads the whole file. */
    public static InputFingerprint of(Path file) throws IOException {
        try (var in = new CheckedInputStream(Files.newInputStream(file), new CRC32C())) {
            long size = in.transferTo(OutputStream.nullOutputStream());
            return new InputFingerprint(file, size, in.getChecksum().getValue());
        }
    }

    /** Whether the file now has other content. One that has been moved away or deleted holds nothing new. */
    public boolean hasChanged() {
        try {
            return Files.isRegularFile(file) && (Files.size(file) != size || !of(file).equals(this));
        } catch (IOException e) {
            throw new NightshiftException("Cannot check whether " + file + " has changed: " + e, e);
        }
    }
}
