package io.nightshift.jobs.internal.input;

import io.nightshift.jobs.internal.Digest;
import io.nightshift.spi.InputFingerprint;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * The files that a reader of many has finished, in constant space.
 *
 * <p>Beside the sum of their hashes it keeps the sum weighted by their places. If one file changes, the second moves
 * by its place times the first, which names the file.
 */
public record FinishedFiles(int count, long sum, long weightedSum) {
    public static final FinishedFiles NONE = new FinishedFiles(0, 0, 0);

    public static FinishedFiles parse(String text) {
        String[] parts = text.split(" ", 3);
        return new FinishedFiles(Integer.parseInt(parts[0]), Long.parseLong(parts[1]), Long.parseLong(parts[2]));
    }

    /** Reads them all. */
    public static FinishedFiles of(List<Path> files) throws IOException {
        FinishedFiles finished = NONE;
        for (Path file : files) {
            finished = finished.and(InputFingerprint.of(file));
        }
        return finished;
    }

    public FinishedFiles and(InputFingerprint file) {
        long hash = Digest.join(Digest.join(Digest.of(file.file().toString()), file.size()), file.crc32c());
        return new FinishedFiles(count + 1, sum + hash, weightedSum + (count + 1) * hash);
    }

    /** The one file that makes {@code now} differ from this, if there is just one. */
    public Optional<Path> culprit(FinishedFiles now, List<Path> files) {
        return IntStream.range(0, count == now.count ? count : 0)
                .filter(i -> (i + 1) * (now.sum - sum) == now.weightedSum - weightedSum)
                .mapToObj(files::get)
                .findFirst();
    }

    @Override
    public String toString() {
        return count + " " + sum + " " + weightedSum;
    }
}
