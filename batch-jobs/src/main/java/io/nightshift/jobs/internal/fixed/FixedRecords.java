package io.nightshift.jobs.internal.fixed;

import io.nightshift.jobs.internal.Digest;
import io.nightshift.jobs.internal.input.Entry;
import io.nightshift.jobs.internal.input.Input;
import io.nightshift.jobs.internal.input.LineRecords;
import io.nightshift.jobs.internal.input.Mark;
import io.nightshift.jobs.internal.mapping.Header;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.CharsetDecoder;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The lines of a fixed-width file. Spaces around a value are padding, and a blank field is null. */
public final class FixedRecords extends LineRecords {
    private final FixedLayout layout;
    private final int skipped;
    private final boolean allowShort;
    private final Header header;
    private final Entry.Place place;
    private final CharsetDecoder decoder;

    /**
     * @param skipped how many lines at the top are no records
     * @param allowShort whether a line may lack its last spaces
     */
    public FixedRecords(Input input, FixedLayout layout, int skipped, boolean allowShort) throws IOException {
        super(input);
        this.layout = layout;
        this.skipped = skipped;
        this.allowShort = allowShort;
        header = input.header("", layout.names(), Header.Style.NAMED);
        place = input.lines(null);
        decoder = input.charset().newDecoder();
    }

    @Override
    public @Nullable Entry next() throws IOException {
        String line = lines.next();
        if (line == null) {
            return null;
        }
        var entry = new Entry(place, lines.number(), line, Mark.of(lines));
        if (lines.number() <= skipped) {
            return entry.passedOver(TITLE_ROWS);
        } else if (line.isBlank()) {
            return entry.passedOver(EMPTY_ROWS);
        }
        byte[] bytes = layout.bytes() ? line.getBytes(input.charset()) : null;
        int length = bytes != null ? bytes.length : line.codePointCount(0, line.length());
        int surplus = length - layout.width();
        if (surplus < 0 ? !allowShort : line.length() - line.stripTrailing().length() < surplus) {
            return entry.bad("expected a line of " + layout.width() + " " + layout.unit() + ", found " + length
                    + " (see the properties fields, unit, encoding and short-lines)");
        }
        @Nullable Object[] values = new Object[header.size()];
        for (int i = 0; i < values.length; i++) {
            FixedLayout.Field field = layout.fields().get(i);
            int start = Math.min(field.start(), length);
            int end = Math.min(field.end(), length);
            try {
                String text = bytes != null
                        ? decoder.decode(ByteBuffer.wrap(bytes, start, end - start))
                                .toString()
                        : slice(line, length, start, end);
                values[i] = text.isBlank() ? null : text.strip();
            } catch (CharacterCodingException e) {
                return entry.bad(
                        "column '" + field.name() + "' begins or ends inside a character of " + input.charset());
            }
        }
        return entry.holding(header, values);
    }

    @Override
    public Optional<Header> header() {
        return Optional.of(header);
    }

    @Override
    public String layout() {
        return Long.toHexString(Digest.of(layout + " " + skipped));
    }

    private static String slice(String line, int codePoints, int start, int end) {
        return codePoints == line.length()
                ? line.substring(start, end)
                : line.substring(line.offsetByCodePoints(0, start), line.offsetByCodePoints(0, end));
    }
}
