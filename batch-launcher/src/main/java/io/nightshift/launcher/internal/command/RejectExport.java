package io.nightshift.launcher.internal.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.nightshift.InvalidRequestException;
import io.nightshift.NightshiftException;
import io.nightshift.explore.Reject;
import io.nightshift.spi.ItemOrigin;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.HashSet;
import java.util.Iterator;

/** Writes rejects' records as their source had them, under their header. The file appears whole or not at all. */
final class RejectExport {
    record Result(long exported, long withoutContent) {}

    private RejectExport() {}

    static Result write(Iterator<Reject> rejects, Path file, boolean overwrite) {
        Path directory = file.toAbsolutePath().getParent();
        if (directory == null || !Files.isDirectory(directory)) {
            throw new InvalidRequestException("Cannot export to " + file + ": its directory does not exist.");
        }
        if (Files.exists(file, LinkOption.NOFOLLOW_LINKS) && !Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS)) {
            throw new InvalidRequestException("Cannot export to " + file + ": it is not a plain file.");
        }
        if (Files.exists(file) && !overwrite) {
            throw new InvalidRequestException(file + " exists. Name another file, or add --overwrite.");
        }
        try {
            Path draft = Files.createTempFile(directory, ".rejects", ".tmp");
            try {
                Result result = writeRecords(rejects, draft);
                if (overwrite) {
                    Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
                } else {
                    Files.move(draft, file);
                }
                return result;
            } finally {
                Files.deleteIfExists(draft);
            }
        } catch (IOException e) {
            throw new NightshiftException("Cannot export to " + file + ": " + e, e);
        }
    }

    private static Result writeRecords(Iterator<Reject> rejects, Path file) throws IOException {
        long exported = 0;
        long withoutContent = 0;
        Reject first = null;
        var notes = new HashSet<String>();
        Path records = Files.createTempFile(file.getParent(), ".rejects", ".tmp");
        try {
            try (Writer out = Files.newBufferedWriter(records)) {
                while (rejects.hasNext()) {
                    Reject reject = rejects.next();
                    if (reject.content() == null) {
                        withoutContent++;
                        continue;
                    }
                    first = first == null ? reject : first;
                    requireSameKind(first, reject);
                    notes.add(note(reject));
                    out.write(reject.content() + "\n");
                    exported++;
                }
            }
            try (OutputStream out = Files.newOutputStream(file)) {
                if (first != null) {
                    // Where the sources differ, a bare note makes the import ask for each value that has two readings.
                    out.write(((notes.size() > 1 ? ItemOrigin.NOTE + "\n" : note(first)) + header(first))
                            .getBytes(UTF_8));
                }
                Files.copy(records, out);
            }
        } finally {
            Files.delete(records);
        }
        return new Result(exported, withoutContent);
    }

    /** The line that says how the reject's source wrote numbers and dates, with its end; or nothing. */
    private static String note(Reject reject) {
        String above = above(reject);
        return above.startsWith(ItemOrigin.NOTE) ? above.substring(0, above.indexOf('\n') + 1) : "";
    }

    private static String header(Reject reject) {
        return above(reject).substring(note(reject).length());
    }

    private static String above(Reject reject) {
        return reject.header() == null ? "" : reject.header() + "\n";
    }

    /** Records under the wrong header would be imported into the wrong columns. */
    private static void requireSameKind(Reject first, Reject other) {
        if (!first.step().equals(other.step())) {
            throw new InvalidRequestException("The rejects come from the steps '" + first.step() + "' and '"
                    + other.step() + "'. Export each to a file of its own with --step.");
        }
        if (!header(first).equals(header(other))) {
            throw new InvalidRequestException("The rejects at " + first.position() + " and " + other.position()
                    + " have different headers, so one file cannot hold both. List them with --json instead.");
        }
    }
}
