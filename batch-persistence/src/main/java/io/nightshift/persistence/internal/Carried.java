package io.nightshift.persistence.internal;

/** The totals that an attempt takes over from those it resumes. */
public record Carried(long read, long written, long skipped, long skipEvents, long retries) {
    public static final Carried NONE = new Carried(0, 0, 0, 0, 0);

    public Carried plus(Tally tally) {
        return plus(new Carried(
                tally.read(), tally.written(), tally.counts().skipped(), tally.skipEvents(), tally.retries()));
    }

    public Carried plus(Carried other) {
        return new Carried(
                read + other.read,
                written + other.written,
                skipped + other.skipped,
                skipEvents + other.skipEvents,
                retries + other.retries);
    }
}
