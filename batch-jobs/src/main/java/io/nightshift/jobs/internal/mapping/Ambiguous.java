package io.nightshift.jobs.internal.mapping;

/** A value can be read in two ways. The message goes on from the value, and names the parameter that settles it. */
final class Ambiguous extends RuntimeException {
    Ambiguous(String message) {
        super(message, null, false, false);
    }
}
