package io.nightshift.jobs.internal;

/** What an input may hold at most. Each is far above real use, and keeps a damaged file from exhausting a small heap. */
public final class Limits {
    /** Characters in one record, and so in one field, unless {@code max-record-size} says otherwise. */
    public static final int RECORD_SIZE = 8_000_000;

    public static final int COLUMNS = 16_384;

    /** Levels of JSON or XML. */
    public static final int NESTING = 200;

    /** Digits in a number, counting those that an exponent stands for. */
    public static final int DIGITS = 150_000;

    private static final long ALWAYS_UNPACKED = 256L << 20;
    private static final int UNPACKED_RATIO = 200;

    private Limits() {}

    /** The bytes to which a file of this size may unpack, unless {@code max-unpacked-size} says otherwise. */
    public static long unpacked(long packedSize) {
        return Math.max(ALWAYS_UNPACKED, packedSize * UNPACKED_RATIO);
    }
}
