package io.nightshift.jobs.internal.input;

import static java.util.Objects.requireNonNull;

import io.nightshift.jobs.internal.Digest;
import io.nightshift.jobs.internal.mapping.Values;
import io.nightshift.spi.ItemOrigin;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.CodingErrorAction;
import java.util.Arrays;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The lines of a text file, with a digest of those read so far.
 *
 * <p>The digest is of the decoded text without line ends or a byte order mark. So it is the same under any encoding
 * that reads those lines alike, and after an editor has changed the line ends.
 */
public final class TextLines implements Closeable {
    /** Stands for bytes that cannot be decoded. Valid input never has it without the first half of a pair. */
    private static final char UNDECODABLE = '\udc00';

    private static final int BUFFER = 32 * 1024;

    private final Input input;
    private final InputBytes bytes;
    private final Reader reader;
    private char[] buffer = new char[BUFFER];
    private int start;
    private int limit;
    private long number;
    private long origin;
    private long digest;
    private long lineDigest;
    private String ending = "";

    public TextLines(Input input) throws IOException {
        this.input = input;
        bytes = new InputBytes(input);
        reader = decoder(input, bytes.stream());
        try {
            takeNote();
        } catch (IOException | RuntimeException e) {
            reader.close();
            throw e;
        }
    }

    /** Decodes so that a fault can be reported when its place is reached; see {@link #checkDecoded}. */
    public static Reader decoder(Input input, InputStream stream) {
        return new InputStreamReader(
                stream,
                input.charset()
                        .newDecoder()
                        .onMalformedInput(CodingErrorAction.REPLACE)
                        .onUnmappableCharacter(CodingErrorAction.REPLACE)
                        .replaceWith(String.valueOf(UNDECODABLE)));
    }

    /** Throws if a text from {@link #decoder} stands for bytes that were not valid. */
    public static void checkDecoded(Input input, long line, String text) {
        for (int at = text.indexOf(UNDECODABLE); at >= 0; at = text.indexOf(UNDECODABLE, at + 1)) {
            if (at == 0 || !Character.isHighSurrogate(text.charAt(at - 1))) {
                throw input.fault(
                        "line " + line,
                        "the bytes after " + Values.quoted(text.substring(Math.max(0, at - 30), at)) + " are not valid "
                                + input.charset() + ". Give the file's encoding, such as encoding=windows-1252 or"
                                + " encoding=UTF-16, or correct the line.");
            }
        }
    }

    /** The next line without its end, or null. Throws if it has bytes that cannot be decoded. */
    public @Nullable String next() throws IOException {
        String line = nextUnchecked();
        if (line != null) {
            checkDecoded(input, number, line);
        }
        return line;
    }

    /** As {@link #next}, for a line whose text will not be stored. */
    public @Nullable String nextUnchecked() throws IOException {
        if (start == limit && !fill()) {
            return null;
        } else if (number == 0 && buffer[start] == '\ufeff') {
            start++;
        }
        long hash = 0;
        int length = 0;
        do {
            char[] chars = buffer;
            int at = start + length;
            for (int end = limit; at < end; at++) {
                char c = chars[at];
                if (c <= '\r' && (c == '\n' || c == '\r')) {
                    break;
                }
                hash = Digest.add(hash, c);
            }
            length = at - start;
            if (length > input.maxRecordSize()) {
                throw input.tooLong("line " + (number + 1), "Is the file of this format?");
            }
        } while (start + length == limit && fill());
        String line = new String(buffer, start, length);
        start += length;
        ending = takeEnding();
        if (length > BUFFER) {
            // One long line must not hold its memory for the rest of the file.
            buffer = Arrays.copyOfRange(buffer, start, start + Math.max(BUFFER, limit - start));
            limit -= start;
            start = 0;
        }
        number++;
        lineDigest = hash;
        digest = Digest.join(digest, hash);
        return line;
    }

    /** Reads on until {@link #position} is reached or the file ends. */
    public void skipTo(long position) throws IOException {
        boolean more = true;
        while (more && position() < position) {
            more = nextUnchecked() != null;
        }
    }

    /** Goes to the end of the file's line of that number, and counts from there. Faster than reading the lines. */
    public void passTo(long line) throws IOException {
        while (number < line && (start < limit || fill())) {
            char[] chars = buffer;
            int at = start;
            for (int end = limit; at < end; at++) {
                char c = chars[at];
                if (c <= '\r' && (c == '\n' || c == '\r')) {
                    break;
                }
            }
            start = at;
            if (!takeEnding().isEmpty()) {
                number++;
            }
        }
        countFromHere();
    }

    /** Those of the characters that the rest of a short file has. For a longer one, all of them. */
    public String mayHold(String characters) throws IOException {
        boolean more = true;
        while (more && limit < buffer.length) {
            more = fill();
        }
        if (more) {
            return characters;
        }
        String rest = new String(buffer, start, limit - start);
        return characters
                .chars()
                .filter(c -> rest.indexOf(c) >= 0)
                .mapToObj(Character::toString)
                .collect(Collectors.joining());
    }

    /** Makes position and digest count from here. */
    public void countFromHere() {
        origin = number;
        digest = 0;
    }

    /** The number in the file of the line last read. */
    public long number() {
        return number;
    }

    /** How many lines the digest covers. */
    public long position() {
        return number - origin;
    }

    public long digest() {
        return digest;
    }

    /** The digest of the last line alone. */
    public long lineDigest() {
        return lineDigest;
    }

    /** What ended the last line; empty at the end of the file. */
    public String ending() {
        return ending;
    }

    public InputBytes bytes() {
        return bytes;
    }

    @Override
    public void close() throws IOException {
        reader.close();
    }

    /** Passes the note that a file of rejects may begin with to the notation. */
    private void takeNote() throws IOException {
        fill();
        String head = new String(buffer, 0, Math.min(limit, 2 * ItemOrigin.NOTE.length()));
        if (head.startsWith("PK\3\4")) {
            throw input.fault(
                    "",
                    "it is an xlsx workbook or another zip archive, not text. Read a workbook with import-xlsx or xlsxReader.");
        } else if (head.replace("\ufeff", "").replace("\"", "").startsWith(ItemOrigin.NOTE)) {
            input.notation().adopt(requireNonNull(nextUnchecked()));
        }
    }

    private String takeEnding() throws IOException {
        if (start == limit) {
            return "";
        } else if (buffer[start++] == '\n') {
            return "\n";
        } else if ((start < limit || fill()) && buffer[start] == '\n') {
            start++;
            return "\r\n";
        }
        return "\r";
    }

    private boolean fill() throws IOException {
        System.arraycopy(buffer, start, buffer, 0, limit - start);
        limit -= start;
        start = 0;
        if (limit == buffer.length) {
            buffer = Arrays.copyOf(buffer, 2 * limit);
        }
        int read = reader.read(buffer, limit, buffer.length - limit);
        limit += Math.max(read, 0);
        return read > 0;
    }
}
