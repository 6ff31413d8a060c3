package io.nightshift.runtime.internal.chunk;

import static java.util.Objects.requireNonNull;

import io.nightshift.explore.Reject;
import io.nightshift.item.BadItemException;
import io.nightshift.persistence.internal.StepCommit;
import io.nightshift.runtime.internal.Faults;
import io.nightshift.spi.ItemOrigin;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** One item on its way through a chunk. By the checkpoint it has exactly one outcome. */
final class Slot {
    enum Outcome {
        PENDING,
        FILTERED,
        WRITTEN,
        SKIPPED
    }

    /** From 1, across restarts. */
    final long number;

    Outcome outcome = Outcome.PENDING;

    @Nullable
    Object input;

    @Nullable
    ItemOrigin origin;

    @Nullable
    Object output;

    Reject.@Nullable Phase failedIn;

    @Nullable
    Exception failure;

    /** How often it has failed in {@link #failedIn}. */
    int failures;

    Slot(long number) {
        this.number = number;
    }

    void failed(Reject.Phase phase, Exception cause) {
        failures = phase == failedIn ? failures + 1 : 1;
        failedIn = phase;
        failure = cause;
        if (phase == Reject.Phase.READ && input == null) {
            origin = Faults.find(cause, BadItemException.class)
                    .map(BadItemException::origin)
                    .orElse(null);
        }
    }

    boolean awaitsProcessing() {
        return outcome == Outcome.PENDING && output == null;
    }

    boolean awaitsWriting() {
        return outcome == Outcome.PENDING && output != null;
    }

    String position() {
        return origin == null ? "item " + number : origin.position();
    }

    StepCommit.NewReject reject() {
        String content = origin == null ? null : origin.content();
        return new StepCommit.NewReject(
                requireNonNull(failedIn),
                position(),
                Faults.describe(requireNonNull(failure)),
                content == null || origin == null ? null : origin.header(),
                content != null || input == null ? content : text(input));
    }

    private static String text(Object item) {
        try {
            return item instanceof Object[] fields ? Arrays.deepToString(fields) : String.valueOf(item);
        } catch (RuntimeException unprintable) {
            return item.getClass().getName();
        }
    }
}
