package io.nightshift.runtime.internal.artifact;

import io.nightshift.runtime.internal.chunk.StandardChunks;
import jakarta.batch.api.chunk.listener.RetryProcessListener;
import jakarta.batch.api.chunk.listener.RetryReadListener;
import jakarta.batch.api.chunk.listener.RetryWriteListener;
import jakarta.batch.api.chunk.listener.SkipProcessListener;
import jakarta.batch.api.chunk.listener.SkipReadListener;
import jakarta.batch.api.chunk.listener.SkipWriteListener;
import java.util.List;
import java.util.function.Supplier;

/** Leads JBatch's skip and retry notices to the chunk work, which JBatch asks for only after the listeners. */
record FaultListener(Supplier<StandardChunks> chunks)
        implements SkipReadListener,
                SkipProcessListener,
                SkipWriteListener,
                RetryReadListener,
                RetryProcessListener,
                RetryWriteListener {
    @Override
    public void onSkipReadItem(Exception e) throws Exception {
        chunks.get().onSkipReadItem(e);
    }

    @Override
    public void onSkipProcessItem(Object item, Exception e) throws Exception {
        chunks.get().onSkipProcessItem(item, e);
    }

    @Override
    public void onSkipWriteItem(List<Object> items, Exception e) throws Exception {
        chunks.get().onSkipWriteItem(items, e);
    }

    @Override
    public void onRetryReadException(Exception e) throws Exception {
        chunks.get().onRetryReadException(e);
    }

    @Override
    public void onRetryProcessException(Object item, Exception e) throws Exception {
        chunks.get().onRetryProcessException(item, e);
    }

    @Override
    public void onRetryWriteException(List<Object> items, Exception e) throws Exception {
        chunks.get().onRetryWriteException(items, e);
    }
}
