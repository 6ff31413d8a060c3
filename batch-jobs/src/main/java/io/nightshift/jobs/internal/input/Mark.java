package io.nightshift.jobs.internal.input;

import io.nightshift.jobs.internal.Digest;

/**
 * A place between two records of a file.
 *
 * @param position how many lines or records lie before it
 * @param digest of all that lies before it
 * @param progress the share of the input that lies before it, roughly
 */
public record Mark(long position, long digest, double progress) {
    public static final Mark START = new Mark(0, 0, 0);

    /** Where the lines stand now. */
    public static Mark of(TextLines lines) {
        return new Mark(lines.position(), lines.digest(), lines.bytes().progress());
    }

    /** The mark after one more record. */
    public Mark after(String content, double progressNow) {
        return new Mark(position + 1, Digest.join(digest, Digest.of(content)), progressNow);
    }
}
