package io.nightshift.jobs.internal.output;

import static java.util.Objects.requireNonNull;

import io.nightshift.NightshiftException;
import io.nightshift.jobs.internal.input.InputBytes;
import io.nightshift.spi.StepServices;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.zip.GZIPOutputStream;

/**
 * The name or names under which an output appears.
 *
 * @param rolling whether it is several numbered files
 */
public record Target(Path output, boolean rolling, boolean overwrite) {
    /** The name with a suffix before its extensions: {@code out.csv.gz} becomes {@code out-00001.csv.gz}. */
    public static Path suffixed(Path file, String suffix) {
        return file.resolveSibling(String.valueOf(file.getFileName())
                .replaceFirst("(?i)(?<=.)(\\.[^.]+)?(\\.gz)?$", Matcher.quoteReplacement(suffix) + "$0"));
    }

    /** Gives a finished file its name in one step. A file of the same content there is taken for an earlier try's. */
    public static void place(Path finished, Path name, boolean overwrite) throws IOException {
        if (Files.exists(name) && !overwrite) {
            if (!Files.isRegularFile(name) || Files.mismatch(finished, name) >= 0) {
                throw exists(name);
            }
            Files.delete(finished);
            return;
        }
        if (Files.exists(name) && Files.getFileAttributeView(name, PosixFileAttributeView.class) != null) {
            Files.setPosixFilePermissions(finished, Files.getPosixFilePermissions(name));
        }
        try (FileChannel content = FileChannel.open(finished)) {
            content.force(true);
        }
        Files.move(finished, name, StandardCopyOption.ATOMIC_MOVE);
        Spool.sync(requireNonNull(name.toAbsolutePath().getParent()));
    }

    /**
     * The name of one of its files.
     *
     * @param index from 0
     */
    public Path file(int index) {
        return rolling ? suffixed(output, String.format(Locale.ROOT, "-%05d", index + 1)) : output;
    }

    public void checkFree() {
        Path first = file(0);
        if (Files.exists(first) && !Files.isRegularFile(first)) {
            throw new NightshiftException(first + " is not a regular file. Name a file for the output.");
        } else if (Files.exists(first) && !overwrite) {
            throw exists(first);
        }
    }

    /**
     * Publishes a complete spool, and deletes it. May be repeated after a crash at any point.
     *
     * @param writtenBy the attempt whose file holds the output
     */
    public void publish(Spool spool, long writtenBy, Optional<Format.Packing> format, StepServices step)
            throws IOException {
        Path source = spool.file(writtenBy);
        spool.close();
        spool.deleteEarlier(source);
        if (Files.exists(source) && !rolling && format.isEmpty() && !InputBytes.isGzip(output)) {
            step.checkOwnership();
            place(source, output, overwrite);
        } else if (Files.exists(source)) {
            try (FileChannel text = FileChannel.open(source)) {
                List<long[]> ranges = ranges(text);
                for (int i = 0; i < ranges.size(); i++) {
                    pack(text, ranges.get(i), format, spool.scratch());
                    // If this process freezes after the check, its successor deletes the scratch file.
                    step.checkOwnership();
                    place(spool.scratch(), file(i), overwrite);
                }
                deleteSurplus(ranges.size());
            }
        }
        spool.delete();
    }

    /** In a rolling output's spool, each file's text is followed by the position at which it began. */
    private List<long[]> ranges(FileChannel text) throws IOException {
        if (!rolling) {
            return List.<long[]>of(new long[] {0, text.size()});
        }
        var ranges = new ArrayList<long[]>();
        for (long end = text.size(); end > 0; ) {
            ByteBuffer start = ByteBuffer.allocate(Long.BYTES);
            text.read(start, end - Long.BYTES);
            ranges.add(new long[] {start.getLong(0), end - Long.BYTES});
            end = start.getLong(0);
        }
        return ranges.reversed();
    }

    private void pack(FileChannel text, long[] range, Optional<Format.Packing> format, Path file) throws IOException {
        try (OutputStream plain = new BufferedOutputStream(Files.newOutputStream(file));
                OutputStream out = InputBytes.isGzip(output) ? new GZIPOutputStream(plain, 64 * 1024) : plain) {
            format.orElse(Format.Content::copyTo)
                    .pack(into -> Spool.copy(text, range[0], range[1], Channels.newChannel(into)), out);
        }
    }

    /** An earlier, longer output must not seem to go on after this one. */
    private void deleteSurplus(int files) throws IOException {
        int index = files;
        while (rolling && overwrite && Files.deleteIfExists(file(index))) {
            index++;
        }
    }

    private static NightshiftException exists(Path file) {
        return new NightshiftException(
                file + " already exists. Name another file, or give overwrite=true to replace it.");
    }
}
