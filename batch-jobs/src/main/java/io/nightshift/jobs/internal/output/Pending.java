package io.nightshift.jobs.internal.output;

import java.nio.ByteBuffer;
import java.nio.charset.Charset;

/** Output that is not yet in the spool: text, and lines that came encoded, in their order. */
public final class Pending {
    private final Encoder encoder;
    private final StringBuilder text = new StringBuilder();
    private ByteBuffer bytes = ByteBuffer.allocate(8 * 1024);
    private boolean startsFile;

    public Pending(Charset charset) {
        encoder = new Encoder(charset);
    }

    /** Empties it, for output that does or does not begin a file. */
    public void clear(boolean atStart) {
        text.setLength(0);
        bytes.clear();
        startsFile = atStart;
    }

    /** Where to append text. */
    public StringBuilder text() {
        return text;
    }

    public void add(byte[] encoded) {
        encodeText();
        room(encoded.length).put(encoded);
    }

    public int size() {
        return bytes.position() + text.length();
    }

    /** All of it, valid until it is cleared. */
    public ByteBuffer encoded() {
        if (bytes.position() == 0) {
            return encoder.encode(text, startsFile);
        }
        encodeText();
        return bytes.flip();
    }

    private void encodeText() {
        if (!text.isEmpty()) {
            ByteBuffer more = encoder.encode(text, startsFile && bytes.position() == 0);
            room(more.remaining()).put(more);
            text.setLength(0);
        }
    }

    private ByteBuffer room(int count) {
        if (bytes.remaining() < count) {
            bytes = ByteBuffer.allocate(2 * bytes.capacity() + count).put(bytes.flip());
        }
        return bytes;
    }
}
