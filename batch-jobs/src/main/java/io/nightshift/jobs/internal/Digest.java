package io.nightshift.jobs.internal;

/** A running 64-bit hash whose whole state is its value, so it fits a checkpoint. It detects accidents, not forgery. */
public final class Digest {
    private static final long MULTIPLIER = 0x9E3779B97F4A7C15L;

    private Digest() {}

    /** Adds one character. */
    public static long add(long digest, char next) {
        return digest * MULTIPLIER + next + 1;
    }

    /** Adds a whole part, such as the digest of a line. */
    public static long join(long digest, long part) {
        return Long.rotateLeft((digest ^ part) * MULTIPLIER, 29) + 1;
    }

    public static long of(String text) {
        long digest = 0;
        for (int i = 0; i < text.length(); i++) {
            digest = add(digest, text.charAt(i));
        }
        return digest;
    }
}
