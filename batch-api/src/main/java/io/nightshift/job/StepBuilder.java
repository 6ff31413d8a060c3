package io.nightshift.job;

import static java.util.Objects.requireNonNull;

import io.nightshift.item.ItemProcessor;
import io.nightshift.item.ItemReader;
import io.nightshift.item.ItemWriter;
import io.nightshift.tasklet.Tasklet;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * Builds a {@link Step}. First say what the step does: a tasklet, chunks of items, or another job. Its options follow.
 *
 * <p>An artifact is given in one of four ways:
 *
 * <ul>
 *   <li>as a class, whose bean or new injected instance is used;
 *   <li>to a method ending in {@code From}, as a factory that is called for each step execution and partition;
 *   <li>as an {@link Artifact}, by name and with properties;
 *   <li>as an instance, which all executions share. A reader, processor or writer that has state is refused in a
 *       partitioned step, and while another run has it open.
 * </ul>
 */
public final class StepBuilder {

    private final Owner owner;

    public StepBuilder(String name) {
        owner = new Owner("Step", name);
    }

    /** Runs a tasklet that all executions share, so it keeps its state in the step's context. */
    public TaskletStepBuilder tasklet(Tasklet tasklet) {
        return tasklet(Artifact.shared(tasklet));
    }

    public TaskletStepBuilder tasklet(Class<? extends Tasklet> tasklet) {
        return tasklet(Artifact.of(tasklet));
    }

    /** Runs a tasklet, or a Jakarta {@code Batchlet}. */
    public TaskletStepBuilder tasklet(Artifact tasklet) {
        return new TaskletStepBuilder(owner, requireNonNull(tasklet));
    }

    public TaskletStepBuilder taskletFrom(ArtifactFactory<? extends Tasklet> tasklet) {
        return tasklet(Artifact.from(tasklet));
    }

    /** Runs another deployed job, and waits for it. */
    public JobStepBuilder job(String jobName) {
        return new JobStepBuilder(owner, Values.name("job", jobName));
    }

    /** Reads, processes and writes items, committing after every {@code size} of them. */
    public ReaderStage chunk(int size) {
        return new ReaderStage(owner, Integer.toString(owner.atLeast(1, "the chunk size", size)));
    }

    /** As {@link #chunk(int)}, with the size that a job parameter gives. */
    public ReaderStage chunkFromParameter(String parameter) {
        return new ReaderStage(owner, Values.parameter(parameter));
    }

    /** A chunk step that needs its reader. */
    public static final class ReaderStage {
        private final Owner owner;
        private final String size;

        private ReaderStage(Owner owner, String size) {
            this.owner = owner;
            this.size = size;
        }

        public <T> ProcessorStage<T> reader(ItemReader<T> reader) {
            return reader(Artifact.shared(reader));
        }

        public <T> ProcessorStage<T> reader(Class<? extends ItemReader<T>> reader) {
            return reader(Artifact.of(reader));
        }

        /** A typed or a Jakarta reader. State the type of its items, as in {@code .<Row>reader(...)}. */
        public <T> ProcessorStage<T> reader(Artifact reader) {
            return new ProcessorStage<>(owner, size, Map.of("reader", reader));
        }

        public <T> ProcessorStage<T> readerFrom(ArtifactFactory<? extends ItemReader<T>> reader) {
            return reader(Artifact.from(reader));
        }
    }

    /**
     * A chunk step that needs its writer.
     *
     * @param <T> the items to write
     */
    public static sealed class WriterStage<T> {
        final Owner owner;
        final String size;
        private final Map<String, Artifact> streams;

        private WriterStage(Owner owner, String size, Map<String, Artifact> streams) {
            this.owner = owner;
            this.size = size;
            this.streams = streams;
        }

        public ChunkStepBuilder writer(ItemWriter<? super T> writer) {
            return writer(Artifact.shared(writer));
        }

        public ChunkStepBuilder writer(Class<? extends ItemWriter<? super T>> writer) {
            return writer(Artifact.of(writer));
        }

        /** A typed or a Jakarta writer. */
        public ChunkStepBuilder writer(Artifact writer) {
            return new ChunkStepBuilder(owner, size, with("writer", writer));
        }

        public ChunkStepBuilder writerFrom(ArtifactFactory<? extends ItemWriter<? super T>> writer) {
            return writer(Artifact.from(writer));
        }

        Map<String, Artifact> with(String role, Artifact artifact) {
            var all = new LinkedHashMap<>(streams);
            all.put(role, requireNonNull(artifact));
            return all;
        }
    }

    /**
     * A chunk step that takes a processor, or goes straight on to its writer.
     *
     * @param <T> the items read
     */
    public static final class ProcessorStage<T> extends WriterStage<T> {

        private ProcessorStage(Owner owner, String size, Map<String, Artifact> streams) {
            super(owner, size, streams);
        }

        public <O> WriterStage<O> processor(ItemProcessor<? super T, O> processor) {
            return processor(Artifact.shared(processor));
        }

        public <O> WriterStage<O> processor(Class<? extends ItemProcessor<? super T, O>> processor) {
            return processor(Artifact.of(processor));
        }

        /** A typed or a Jakarta processor. State the type of its results, as in {@code .<Row>processor(...)}. */
        public <O> WriterStage<O> processor(Artifact processor) {
            return new WriterStage<>(owner, size, with("processor", processor));
        }

        public <O> WriterStage<O> processorFrom(ArtifactFactory<? extends ItemProcessor<? super T, O>> processor) {
            return processor(Artifact.from(processor));
        }
    }
}
