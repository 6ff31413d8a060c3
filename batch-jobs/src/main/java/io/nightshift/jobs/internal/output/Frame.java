package io.nightshift.jobs.internal.output;

import org.jspecify.annotations.Nullable;

/** The free text around the lines of a file, and what ends a line. */
public record Frame(@Nullable String header, @Nullable String footer, String lineEnd) {
    public void begin(StringBuilder out) {
        if (header != null) {
            out.append(header).append(lineEnd);
        }
    }

    public void end(StringBuilder out, long rows) {
        if (footer != null) {
            out.append(footer.replace("{count}", Long.toString(rows))).append(lineEnd);
        }
    }
}
