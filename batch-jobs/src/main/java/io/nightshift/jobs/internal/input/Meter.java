package io.nightshift.jobs.internal.input;

import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.function.Supplier;

/** Counts the bytes read, and can refuse to deliver more than an allowance. */
public final class Meter extends FilterInputStream {
    private long count;
    private long limit = Long.MAX_VALUE;
    private Supplier<? extends RuntimeException> refusal = IllegalStateException::new;

    public Meter(InputStream in) {
        super(in);
    }

    /** Allows so many bytes from here on. */
    public Meter allow(long bytes, Supplier<? extends RuntimeException> otherwise) {
        limit = bytes > Long.MAX_VALUE - count ? Long.MAX_VALUE : count + bytes;
        refusal = otherwise;
        return this;
    }

    public long count() {
        return count;
    }

    @Override
    public int read() throws IOException {
        int next = in.read();
        add(next < 0 ? 0 : 1);
        return next;
    }

    @Override
    public int read(byte[] buffer, int offset, int length) throws IOException {
        int read = in.read(buffer, offset, length);
        add(Math.max(read, 0));
        return read;
    }

    private void add(int bytes) {
        count += bytes;
        if (count > limit) {
            throw refusal.get();
        }
    }
}
