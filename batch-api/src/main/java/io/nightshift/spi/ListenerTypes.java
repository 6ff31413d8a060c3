package io.nightshift.spi;

import jakarta.batch.api.chunk.listener.ChunkListener;
import jakarta.batch.api.chunk.listener.ItemProcessListener;
import jakarta.batch.api.chunk.listener.ItemReadListener;
import jakarta.batch.api.chunk.listener.ItemWriteListener;
import jakarta.batch.api.chunk.listener.RetryProcessListener;
import jakarta.batch.api.chunk.listener.RetryReadListener;
import jakarta.batch.api.chunk.listener.RetryWriteListener;
import jakarta.batch.api.chunk.listener.SkipProcessListener;
import jakarta.batch.api.chunk.listener.SkipReadListener;
import jakarta.batch.api.chunk.listener.SkipWriteListener;
import jakarta.batch.api.listener.StepListener;
import java.util.List;
import java.util.stream.Stream;

/** The standard's listener interfaces. */
public final class ListenerTypes {
    /** Those that only a chunk step calls. */
    public static final List<Class<?>> OF_CHUNK = List.of(
            ChunkListener.class,
            ItemReadListener.class,
            ItemProcessListener.class,
            ItemWriteListener.class,
            SkipReadListener.class,
            SkipProcessListener.class,
            SkipWriteListener.class,
            RetryReadListener.class,
            RetryProcessListener.class,
            RetryWriteListener.class);

    /** All that a step may have. */
    public static final List<Class<?>> OF_STEP =
            Stream.concat(Stream.of(StepListener.class), OF_CHUNK.stream()).toList();

    private ListenerTypes() {}
}
