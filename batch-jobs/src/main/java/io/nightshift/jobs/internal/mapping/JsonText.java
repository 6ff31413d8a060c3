package io.nightshift.jobs.internal.mapping;

/** The source of a JSON value, as a JSON column holds it. JSON output embeds it; everything else takes it as text. */
public record JsonText(String source) {
    @Override
    public String toString() {
        return source;
    }
}
