package io.nightshift.operations;

import io.nightshift.InvalidRequestException;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Pattern;

/** A process's part in a pool of workers. It takes partitions and whole jobs from the broker until it is closed. */
public interface Worker extends AutoCloseable {
    /** The pool of a worker that names none. */
    String DEFAULT_POOL = "default";

    /**
     * What a worker takes.
     *
     * @param partitions how many it runs at a time
     * @param jobs how many whole jobs it runs at a time, besides the partitions
     */
    record Options(String pool, int partitions, int jobs) {
        /** What a pool may be called. */
        public static final Pattern POOL = Pattern.compile("[a-z0-9][a-z0-9-]{0,62}");

        private static final int MOST = 1000;

        /** @throws InvalidRequestException if a value is out of range */
        public Options {
            if (!POOL.matcher(pool).matches()) {
                throw new InvalidRequestException(
                        "Pool: expected a name of lower-case letters, digits and hyphens, found \"" + pool + "\".");
            }
            if (Math.min(partitions, jobs) < 0 || Math.max(partitions, jobs) > MOST || partitions + jobs == 0) {
                throw new InvalidRequestException("A worker runs 0 to " + MOST
                        + " partitions and as many jobs at a time, and at least one of either; found " + partitions
                        + " and " + jobs + ".");
            }
        }
    }

    /** Completes when the worker has been closed; exceptionally if it cannot go on, as when the broker refuses it. */
    CompletableFuture<Void> ended();

    /**
     * Takes no more work, stops what it has after the current chunks, and hands that to the other workers. Work that may
     * not be restarted is finished instead. Waits for as long as {@code shutdown-grace} allows.
     */
    @Override
    void close();
}
