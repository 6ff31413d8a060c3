package io.nightshift.jobs.internal.output;

import io.nightshift.item.BadItemException;
import io.nightshift.jobs.internal.Settings;
import io.nightshift.jobs.internal.mapping.Values;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.CharsetEncoder;

/** Encodes the pieces of a file so that they join to the encoding of the whole. It never substitutes a character. */
public final class Encoder {
    private final CharsetEncoder encoder;
    private final int markLength;
    private char[] chars = new char[0];

    public Encoder(Charset charset) {
        if (!charset.canEncode()) {
            throw Settings.invalid("encoding", "a character set that can be written", charset.name());
        }
        encoder = charset.newEncoder();
        markLength = 2 * "a".getBytes(charset).length - "aa".getBytes(charset).length;
    }

    /**
     * The bytes of one piece.
     *
     * @param first whether the piece begins a file, and so keeps a byte order mark
     */
    public ByteBuffer encode(StringBuilder text, boolean first) {
        if (chars.length < text.length()) {
            chars = new char[text.length()];
        }
        text.getChars(0, text.length(), chars, 0);
        CharBuffer source = CharBuffer.wrap(chars, 0, text.length());
        try {
            ByteBuffer bytes = encoder.encode(source);
            return bytes.position(first ? 0 : Math.min(markLength, bytes.limit()));
        } catch (CharacterCodingException e) {
            throw new BadItemException(
                    "encoding=" + encoder.charset() + " has no bytes for "
                            + Values.quoted(Character.toString(text.codePointAt(source.position()))),
                    e);
        }
    }
}
