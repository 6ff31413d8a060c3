package io.nightshift.jobs.internal.output;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.nightshift.NightshiftException;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.WritableByteChannel;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/**
 * The hidden directory beside an output in which it grows.
 *
 * <p>Each attempt at the step writes a file of its own, which begins as a copy of what is committed. So an owner that
 * wakes after a takeover reaches only a file that nobody reads beyond its committed length, and that is soon deleted.
 */
public final class Spool implements Closeable {
    private final Path directory;
    private final long attempt;
    private @Nullable FileChannel channel;
    private boolean dirty;
    private final CRC32C checksum = new CRC32C();
    private final ByteBuffer buffer = ByteBuffer.allocate(64 * 1024);
    private long summed;

    public Spool(Path output, long instance, long attempt) {
        directory = output.resolveSibling("." + output.getFileName() + "." + instance + ".part");
        this.attempt = attempt;
    }

    public Path directory() {
        return directory;
    }

    public long attempt() {
        return attempt;
    }

    public Path file(long ofAttempt) {
        return directory.resolve(ofAttempt + ".spool");
    }

    /** Where this attempt packs a file before giving it its name. */
    public Path scratch() {
        return directory.resolve(attempt + ".packed");
    }

    /** Opens this attempt's file with the first {@code length} bytes that an attempt, perhaps this one, committed. */
    public void open(long committedBy, long length, long expectedChecksum) throws IOException {
        Path committed = file(committedBy);
        if (length > 0 && (!Files.exists(committed) || Files.size(committed) < length)) {
            throw damaged(committed);
        }
        Files.createDirectories(directory);
        FileChannel own = FileChannel.open(
                file(attempt), StandardOpenOption.CREATE, StandardOpenOption.READ, StandardOpenOption.WRITE);
        channel = own;
        if (length > 0 && committedBy != attempt) {
            try (FileChannel source = FileChannel.open(committed)) {
                copy(source, 0, length, own);
            }
        }
        if (checksum(length) != expectedChecksum) {
            throw damaged(committed);
        }
        dirty = true;
        sync(directory);
        sync(requireNonNull(directory.getParent()));
    }

    /** The checksum of the first bytes. What was summed before must not have been written again. */
    public long checksum(long length) throws IOException {
        while (summed < length) {
            buffer.clear().limit((int) Math.min(buffer.capacity(), length - summed));
            if (requireNonNull(channel).read(buffer, summed) < 0) {
                throw new EOFException();
            }
            summed += buffer.position();
            checksum.update(buffer.flip());
        }
        return checksum.getValue();
    }

    /** Writes at a position. What lies beyond is left: only the committed length counts. */
    public void write(long position, ByteBuffer bytes) throws IOException {
        dirty = true;
        for (long at = position; bytes.hasRemaining(); ) {
            at += requireNonNull(channel).write(bytes, at);
        }
    }

    public void truncate(long length) throws IOException {
        dirty = true;
        requireNonNull(channel).truncate(length);
    }

    /** Puts what was written on the disk, so that a checkpoint is never ahead of it. */
    public void force() throws IOException {
        if (dirty) {
            requireNonNull(channel).force(false);
            dirty = false;
        }
    }

    /** Deletes the files of the attempts before this one, except one. */
    public void deleteEarlier(@Nullable Path kept) throws IOException {
        for (String name : requireNonNullElse(directory.toFile().list(), new String[0])) {
            Path file = directory.resolve(name);
            if (name.matches("\\d+\\.(spool|packed)")
                    && Long.parseLong(name.substring(0, name.indexOf('.'))) < attempt
                    && !file.equals(kept)) {
                Files.deleteIfExists(file);
            }
        }
    }

    /** Deletes all that this attempt and those before it left. */
    public void delete() throws IOException {
        deleteEarlier(null);
        deleteOwn();
    }

    /** Deletes this attempt's files, and the directory if they were the last. */
    public void deleteOwn() throws IOException {
        close();
        Files.deleteIfExists(file(attempt));
        Files.deleteIfExists(scratch());
        try {
            Files.deleteIfExists(directory);
        } catch (DirectoryNotEmptyException e) {
            // Another attempt's files are there.
        }
    }

    @Override
    public void close() throws IOException {
        if (channel != null) {
            channel.close();
        }
    }

    private static NightshiftException damaged(Path file) {
        return new NightshiftException(
                "The part of the output that was already written, " + file + ", is missing or has"
                        + " changed. Restart with --from and this step's name to write it again from the beginning.");
    }

    static void copy(FileChannel source, long from, long to, WritableByteChannel target) throws IOException {
        for (long at = from; at < to; ) {
            long copied = source.transferTo(at, to - at, target);
            if (copied == 0) {
                throw new EOFException("the spool is shorter than what was committed");
            }
            at += copied;
        }
    }

    /** Makes a directory's entries durable, where the system can. */
    static void sync(Path directory) {
        try (FileChannel entries = FileChannel.open(directory)) {
            entries.force(true);
        } catch (IOException e) {
            // Windows cannot open a directory, and needs no such call.
        }
    }
}
