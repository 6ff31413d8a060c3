package io.nightshift.runtime.internal.chunk;

import io.nightshift.context.ExecutionContext;
import io.nightshift.item.ItemProcessor;
import io.nightshift.item.ItemReader;
import io.nightshift.item.ItemWriter;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gives the standard's readers, processors and writers the typed interfaces, so that one code path serves both. */
@SuppressWarnings("unchecked") // Job XML connects them, so the items' types are checked only when they arrive.
final class TypedArtifacts {
    private static final String CHECKPOINT = "checkpoint";

    private TypedArtifacts() {}

    static ItemReader<?> reader(Object artifact) {
        if (!(artifact instanceof jakarta.batch.api.chunk.ItemReader standard)) {
            return (ItemReader<?>) artifact;
        }
        return new ItemReader<Object>() {
            @Override
            public void open(ExecutionContext checkpoint) throws Exception {
                standard.open(position(checkpoint));
            }

            @Override
            public @Nullable Object read() throws Exception {
                return standard.readItem();
            }

            @Override
            public void update(ExecutionContext checkpoint) throws Exception {
                store(checkpoint, standard.checkpointInfo());
            }

            @Override
            public void close() throws Exception {
                standard.close();
            }
        };
    }

    static ItemProcessor<Object, ?> processor(Object artifact) {
        if (artifact instanceof jakarta.batch.api.chunk.ItemProcessor standard) {
            return (ItemProcessor<Object, Object>) standard::processItem;
        }
        return (ItemProcessor<Object, ?>) artifact;
    }

    static ItemWriter<Object> writer(Object artifact) {
        if (!(artifact instanceof jakarta.batch.api.chunk.ItemWriter standard)) {
            return (ItemWriter<Object>) artifact;
        }
        return new ItemWriter<>() {
            @Override
            public void open(ExecutionContext checkpoint) throws Exception {
                standard.open(position(checkpoint));
            }

            @Override
            public void write(List<?> items) throws Exception {
                standard.writeItems((List<Object>) items);
            }

            @Override
            public void update(ExecutionContext checkpoint) throws Exception {
                store(checkpoint, standard.checkpointInfo());
            }

            @Override
            public void close() throws Exception {
                standard.close();
            }
        };
    }

    private static @Nullable Serializable position(ExecutionContext checkpoint) {
        return checkpoint.get(CHECKPOINT, Serializable.class).orElse(null);
    }

    private static void store(ExecutionContext checkpoint, @Nullable Serializable position) {
        if (position == null) {
            checkpoint.remove(CHECKPOINT);
        } else {
            checkpoint.put(CHECKPOINT, position);
        }
    }
}
