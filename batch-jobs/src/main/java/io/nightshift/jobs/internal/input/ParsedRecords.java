package io.nightshift.jobs.internal.input;

import io.nightshift.spi.InputFingerprint;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;

/** Records that a streaming parser finds in a file's bytes. A resume parses the committed ones again. */
public abstract class ParsedRecords implements Records {
    // A parser fetches ahead of the record that it is in.
    private static final int LOOK_AHEAD = 64 * 1024;

    protected final Input input;
    private final InputBytes bytes;
    private final Meter meter;
    private final Entry.Place place;
    private Mark mark = Mark.START;

    protected ParsedRecords(Input input) throws IOException {
        this.input = input;
        bytes = new InputBytes(input);
        meter = new Meter(bytes.stream());
        place = input.lines(null);
        beginRecord(1);
    }

    /** Lets the parser read one more record's worth of the stream. */
    public static void allowRecord(Meter meter, Input input, String unit, long number) {
        meter.allow(
                (long) input.maxRecordSize() + LOOK_AHEAD,
                () -> input.tooLong(unit + " " + number, "The file may be damaged."));
    }

    /** The bytes for a parser, which would close them at their end, before the fingerprint is taken. */
    protected final InputStream stream() {
        return new FilterInputStream(meter) {
            @Override
            public void close() {}
        };
    }

    protected final void beginRecord(long line) {
        allowRecord(meter, input, "line", line);
    }

    protected final Entry entry(long line, String content) {
        mark = mark.after(content, bytes.progress());
        return new Entry(place, line, content, mark);
    }

    @Override
    public InputFingerprint fingerprint() throws IOException {
        return bytes.fingerprint();
    }

    @Override
    public void close() throws IOException {
        bytes.close();
    }
}
