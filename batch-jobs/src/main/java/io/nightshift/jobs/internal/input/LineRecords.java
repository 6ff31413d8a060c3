package io.nightshift.jobs.internal.input;

import io.nightshift.spi.InputFingerprint;
import java.io.IOException;

/** Records whose position is a count of lines, so that a resume need not parse what is committed. */
public abstract class LineRecords implements Records {
    protected final Input input;
    protected final TextLines lines;

    protected LineRecords(Input input) throws IOException {
        this.input = input;
        lines = new TextLines(input);
    }

    @Override
    public Mark skipTo(long position) throws IOException {
        lines.skipTo(position);
        return Mark.of(lines);
    }

    @Override
    public String describe(long position) {
        long before = lines.number() - lines.position();
        return "lines " + (before + 1) + " to " + (before + position);
    }

    @Override
    public InputFingerprint fingerprint() throws IOException {
        return lines.bytes().fingerprint();
    }

    @Override
    public void close() throws IOException {
        lines.close();
    }
}
