package io.nightshift.verification.support;

import jakarta.batch.api.chunk.listener.RetryProcessListener;
import jakarta.batch.api.chunk.listener.RetryReadListener;
import jakarta.batch.api.chunk.listener.RetryWriteListener;
import jakarta.batch.api.chunk.listener.SkipProcessListener;
import jakarta.batch.api.chunk.listener.SkipReadListener;
import jakarta.batch.api.chunk.listener.SkipWriteListener;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** A listener that notes the skips and retries that it hears of. */
public final class Heard
        implements SkipReadListener,
                SkipProcessListener,
                SkipWriteListener,
                RetryReadListener,
                RetryProcessListener,
                RetryWriteListener {
    public final List<String> skips = new CopyOnWriteArrayList<>();
    public final List<String> retries = new CopyOnWriteArrayList<>();

    @Override
    public void onSkipReadItem(Exception e) {
        skips.add("read " + e.getMessage());
    }

    @Override
    public void onSkipProcessItem(Object item, Exception e) {
        skips.add("process " + item);
    }

    @Override
    public void onSkipWriteItem(List<Object> items, Exception e) {
        skips.add("write " + items);
    }

    @Override
    public void onRetryReadException(Exception e) {
        retries.add("read " + e.getMessage());
    }

    @Override
    public void onRetryProcessException(Object item, Exception e) {
        retries.add("process " + item);
    }

    @Override
    public void onRetryWriteException(List<Object> items, Exception e) {
        retries.add("write " + items);
    }
}
