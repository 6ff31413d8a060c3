package io.nightshift.job;

import io.nightshift.InvalidRequestException;
import java.time.Duration;
import java.util.Locale;

/** The job, flow or step being built. Its checks name it when they fail. */
record Owner(String kind, String name) {

    Owner {
        Values.name(kind.toLowerCase(Locale.ROOT), name);
    }

    InvalidRequestException misuse(String problem) {
        return new InvalidRequestException(this + ": " + problem);
    }

    void require(boolean holds, String problem) {
        if (!holds) {
            throw misuse(problem);
        }
    }

    int atLeast(int least, String what, int value) {
        require(value >= least, what + " must be at least " + least + ", but is " + value + ".");
        return value;
    }

    String duration(String what, Duration value) {
        require(value.toMillis() >= 1, what + " must be at least a millisecond, but is " + value + ".");
        return Values.duration(value);
    }

    long seconds(String what, Duration value) {
        require(
                !value.isNegative() && value.toNanosPart() == 0,
                what + " must be whole seconds, but is " + value + ".");
        return value.toSeconds();
    }

    @Override
    public String toString() {
        return kind + " '" + name + "'";
    }
}
