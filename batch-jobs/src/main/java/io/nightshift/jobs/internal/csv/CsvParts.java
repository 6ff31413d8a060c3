package io.nightshift.jobs.internal.csv;

import io.nightshift.jobs.internal.Digest;
import io.nightshift.jobs.internal.input.FileCursor;
import io.nightshift.jobs.internal.input.Input;
import io.nightshift.jobs.internal.input.InputBytes;
import io.nightshift.jobs.internal.input.TextLines;
import io.nightshift.spi.InputFingerprint;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.LongStream;

/**
 * The plan that divides one CSV file among partitions.
 *
 * <p>A bound lies between two records. It is kept as a line number, which a corrected line does not move, and as
 * digests of the lines on either side, by which it is found again after lines were added or removed.
 */
public record CsvParts(Shape shape, List<Bound> bounds) {
    private static final int ANCHOR_LINES = 4;
    private static final int MOST_DRIFT = 10_000;

    /** The file as it was when it was divided. */
    record Shape(long size, long crc, long lineFeeds) {
        static Shape of(Input input) throws IOException {
            try (var bytes = new InputBytes(input)) {
                byte[] buffer = new byte[64 * 1024];
                long lineFeeds = 0;
                for (int read = 0; read >= 0; read = bytes.stream().read(buffer)) {
                    for (int i = 0; i < read; i++) {
                        lineFeeds += buffer[i] == '\n' ? 1 : 0;
                    }
                }
                InputFingerprint fingerprint = bytes.fingerprint();
                return new Shape(fingerprint.size(), fingerprint.crc32c(), lineFeeds);
            }
        }
    }

    /** The end of a line, with the digests of the records just before and just after it, each of so many lines. */
    record Bound(long line, int linesBefore, long before, int linesAfter, long after) {}

    /** Divides the file into at most so many parts of about equal numbers of lines. */
    public static CsvParts plan(Input input, CsvRecords records, int parts) throws IOException {
        Shape shape = Shape.of(input);
        TextLines lines = records.lines();
        long first = lines.number();
        var bounds = new ArrayList<Bound>();
        for (int part = 1; part < parts; part++) {
            long target = first + (shape.lineFeeds() - first) * part / parts;
            long reach = Math.max(1, Math.min(ANCHOR_LINES, (shape.lineFeeds() - first) / parts / 2));
            advance(records, target - reach);
            long from = lines.number();
            long before = advance(records, Math.max(target, from + 1));
            long line = lines.number();
            long after = advance(records, line + reach);
            if (lines.number() > line) {
                bounds.add(new Bound(line, (int) (line - from), before, (int) (lines.number() - line), after));
            }
        }
        return new CsvParts(shape, bounds);
    }

    public static CsvParts parse(String text) {
        long[] n = Arrays.stream(text.split(" ", -1)).mapToLong(Long::parseLong).toArray();
        var bounds = new ArrayList<Bound>();
        for (int i = 3; i < n.length; i += 5) {
            bounds.add(new Bound(n[i], (int) n[i + 1], n[i + 2], (int) n[i + 3], n[i + 4]));
        }
        return new CsvParts(new Shape(n[0], n[1], n[2]), bounds);
    }

    public String save() {
        return shape.size() + " " + shape.crc() + " " + shape.lineFeeds()
                + bounds.stream()
                        .map(b -> " " + b.line() + " " + b.linesBefore() + " " + b.before() + " " + b.linesAfter() + " "
                                + b.after())
                        .collect(Collectors.joining());
    }

    public int count() {
        return bounds.size() + 1;
    }

    /**
     * The last line of each part in the file as it is now.
     *
     * @param finished gives the digest with which a part ended, if it has; such a part must be unchanged
     */
    public long[] locate(Input input, IntFunction<OptionalLong> finished) throws IOException {
        long[] ends = LongStream.concat(bounds.stream().mapToLong(Bound::line), LongStream.of(Long.MAX_VALUE))
                .toArray();
        InputFingerprint now = InputFingerprint.of(input.file());
        if (now.size() == shape.size() && now.crc32c() == shape.crc()) {
            return ends;
        }
        boolean sameLineCount = Shape.of(input).lineFeeds() == shape.lineFeeds();
        List<long[]> surroundings = surroundings(input);
        for (int i = 0; i < bounds.size(); i++) {
            ends[i] = find(input, bounds.get(i), surroundings.get(i), sameLineCount);
        }
        try (var lines = new TextLines(input)) {
            for (int part = 0; part < ends.length; part++) {
                long from = lines.number();
                lines.countFromHere();
                lines.skipTo(ends[part] - from);
                if (ends[part] < from || finished.apply(part).orElse(lines.digest()) != lines.digest()) {
                    throw FileCursor.changed(
                            input.file(),
                            "lines " + (from + 1) + " to " + lines.number() + " are committed and have changed");
                }
            }
        }
        return ends;
    }

    /** Reads whole records up to a line, and returns the digest of their lines. */
    private static long advance(CsvRecords records, long line) throws IOException {
        records.lines().countFromHere();
        boolean more = true;
        while (more && records.lines().number() < line) {
            more = records.skipRecord();
        }
        return records.lines().digest();
    }

    /** For each bound, the digests of the lines around where it was; the middle one is of the line after it. */
    private List<long[]> surroundings(Input input) throws IOException {
        List<long[]> all =
                bounds.stream().map(bound -> new long[2 * MOST_DRIFT]).toList();
        try (var lines = new TextLines(input)) {
            while (lines.nextUnchecked() != null) {
                for (int i = 0; i < bounds.size(); i++) {
                    long index = lines.number() - 1 - bounds.get(i).line() + MOST_DRIFT;
                    if (index >= 0 && index < 2 * MOST_DRIFT) {
                        all.get(i)[(int) index] = lines.lineDigest();
                    }
                }
            }
        }
        return all;
    }

    private static long find(Input input, Bound bound, long[] digests, boolean sameLineCount) {
        var both = new ArrayList<Long>();
        var either = new ArrayList<Long>();
        for (int at = bound.linesBefore(); at + bound.linesAfter() <= digests.length; at++) {
            boolean before = digest(digests, at - bound.linesBefore(), at) == bound.before();
            boolean after = digest(digests, at, at + bound.linesAfter()) == bound.after();
            if (before || after) {
                (before && after ? both : either).add(bound.line() + at - MOST_DRIFT);
            }
        }
        List<Long> places = both.isEmpty() ? either : both;
        if (sameLineCount && (places.size() != 1 || either.contains(bound.line()))) {
            return bound.line();
        } else if (places.size() == 1) {
            return places.get(0);
        }
        throw input.fault(
                "line " + bound.line(),
                "a partition ended here, and lines were added or removed so that its end cannot be found again."
                        + " Restore the file and correct lines in place; to drop one, leave it empty.");
    }

    private static long digest(long[] digests, int from, int to) {
        return Arrays.stream(digests, from, to).reduce(0, Digest::join);
    }
}
