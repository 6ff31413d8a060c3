package io.nightshift.job;

import io.nightshift.NightshiftException;
import io.nightshift.context.ExecutionContext;
import io.nightshift.context.JobScoped;
import io.nightshift.item.CompositeItemStream;
import io.nightshift.item.ItemProcessor;
import io.nightshift.item.ItemReader;
import io.nightshift.item.ItemStream;
import io.nightshift.item.ItemWriter;
import io.nightshift.spi.ItemOrigin;
import jakarta.enterprise.context.ApplicationScoped;
import java.util.Arrays;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Lets one step at a time open a reader, processor or writer that has state.
 *
 * <p>Two runs that shared one would each see part of the input, and commit each other's positions. A stream counts as
 * having state if it takes part in the {@link ItemStream} life at all.
 */
class ExclusiveStream implements ItemStream {

    private static final Set<ItemStream> OPEN = Collections.newSetFromMap(new IdentityHashMap<>());

    private final ItemStream stream;
    private final List<ItemStream> parts;
    private final Owner step;
    private final String role;
    private boolean held;

    private ExclusiveStream(ItemStream stream, Owner step, String role) {
        this.stream = stream;
        this.parts = statefulParts(stream);
        this.step = step;
        this.role = role;
    }

    /** The artifact, guarded if it needs that. */
    static Object guard(Object artifact, Owner step, String role) {
        if (!(artifact instanceof ItemStream stream) || statefulParts(stream).isEmpty()) {
            return artifact;
        } else if (role.equals("reader") && artifact instanceof ItemReader<?> reader) {
            return new Reader<>(reader, step);
        } else if (role.equals("processor") && artifact instanceof ItemProcessor<?, ?> processor) {
            return new Processor<>(processor, step);
        } else if (role.equals("writer") && artifact instanceof ItemWriter<?> writer) {
            return new Writer<>(writer, step);
        }
        return artifact;
    }

    static List<ItemStream> statefulParts(ItemStream stream) {
        if (isProxyOfStepScopedBean(stream.getClass())) {
            return List.of();
        }
        if (stream instanceof CompositeItemStream composite) {
            return composite.delegates().stream()
                    .flatMap(delegate -> statefulParts(delegate).stream())
                    .toList();
        }
        boolean overridesNothing = Arrays.stream(stream.getClass().getMethods())
                        .filter(method -> method.getDeclaringClass() == ItemStream.class)
                        .count()
                == ItemStream.class.getMethods().length;
        return overridesNothing ? List.of() : List.of(stream);
    }

    /** CDI has no portable test for a client proxy. These are the names that Weld and OpenWebBeans give theirs. */
    private static boolean isProxyOfStepScopedBean(Class<?> type) {
        return (type.getName().contains("WeldClientProxy") || type.getName().contains("NormalScopeProxy"))
                && !type.isAnnotationPresent(ApplicationScoped.class)
                && !type.isAnnotationPresent(JobScoped.class);
    }

    @Override
    public void open(ExecutionContext checkpoint) throws Exception {
        synchronized (OPEN) {
            if (!held && parts.stream().anyMatch(OPEN::contains)) {
                throw new NightshiftException(step + ": its " + role + " is one object, which another run or partition"
                        + " has open. Make a new one for each, with " + role + "From(setup -> new ...).");
            }
            OPEN.addAll(parts);
            held = true;
        }
        stream.open(checkpoint);
    }

    @Override
    public void update(ExecutionContext checkpoint) throws Exception {
        stream.update(checkpoint);
    }

    @Override
    public void finish() throws Exception {
        stream.finish();
    }

    @Override
    public void close() throws Exception {
        if (!held) {
            return;
        }
        try {
            stream.close();
        } finally {
            synchronized (OPEN) {
                parts.forEach(OPEN::remove);
                held = false;
            }
        }
    }

    private static final class Reader<T> extends ExclusiveStream implements ItemReader<T> {
        private final ItemReader<T> reader;

        Reader(ItemReader<T> reader, Owner step) {
            super(reader, step, "reader");
            this.reader = reader;
        }

        @Override
        public @Nullable T read() throws Exception {
            return reader.read();
        }

        @Override
        public @Nullable ItemOrigin origin() {
            return reader.origin();
        }
    }

    private static final class Processor<I, O> extends ExclusiveStream implements ItemProcessor<I, O> {
        private final ItemProcessor<I, O> processor;

        Processor(ItemProcessor<I, O> processor, Owner step) {
            super(processor, step, "processor");
            this.processor = processor;
        }

        @Override
        public @Nullable O process(I item) throws Exception {
            return processor.process(item);
        }
    }

    private static final class Writer<T> extends ExclusiveStream implements ItemWriter<T> {
        private final ItemWriter<T> writer;

        Writer(ItemWriter<T> writer, Owner step) {
            super(writer, step, "writer");
            this.writer = writer;
        }

        @Override
        public void write(List<? extends T> items) throws Exception {
            writer.write(items);
        }
    }
}
