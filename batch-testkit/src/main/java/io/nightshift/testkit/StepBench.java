package io.nightshift.testkit;

import io.nightshift.item.ItemProcessor;
import io.nightshift.item.ItemReader;
import io.nightshift.item.ItemWriter;
import io.nightshift.job.AbstractStepBuilder;
import io.nightshift.job.Artifact;
import io.nightshift.job.ArtifactFactory;
import io.nightshift.job.Job;
import io.nightshift.job.JobBuilder;
import io.nightshift.job.StepBuilder;
import io.nightshift.launch.JobLauncher;
import io.nightshift.launch.JobRequest;
import io.nightshift.launch.LaunchResult;
import io.nightshift.tasklet.RepeatStatus;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** Runs one artifact alone in a real step, where scoped beans, parameters, contexts and transactions work. */
public final class StepBench {

    private static final AtomicInteger JOBS = new AtomicInteger();
    private static final int CHUNK = 100;

    private final JobLauncher launcher;
    private final Map<String, ?> parameters;

    StepBench(JobLauncher launcher, Map<String, ?> parameters) {
        this.launcher = launcher;
        this.parameters = parameters;
    }

    /** Calls the action in a tasklet's transaction, and returns its result or throws what it threw. */
    public <T extends @Nullable Object> T call(ArtifactFactory<T> action) throws Exception {
        var outcome = new CompletableFuture<T>();
        LaunchResult result = launch(step().taskletFrom(setup -> step -> {
            try {
                outcome.complete(action.create(setup));
            } catch (Exception | AssertionError e) {
                outcome.completeExceptionally(e);
                throw e;
            }
            return RepeatStatus.FINISHED;
        }));
        if (!outcome.isCompletedExceptionally()) {
            Launches.completed(result);
        }
        try {
            return outcome.get();
        } catch (ExecutionException e) {
            if (e.getCause() instanceof AssertionError failed) {
                throw failed;
            }
            throw e.getCause() instanceof Exception thrown ? thrown : e;
        }
    }

    /** All the items that the reader reads. */
    public <T> List<T> read(Class<? extends ItemReader<T>> reader) {
        return read(Artifact.of(reader));
    }

    /** All the items that a typed or Jakarta reader reads. */
    public <T> List<T> read(Artifact reader) {
        return collect(step().chunk(CHUNK).<T>reader(reader));
    }

    /** What the processor makes of the items, without those that it filters out. */
    public <I, O> List<O> process(Class<? extends ItemProcessor<? super I, O>> processor, List<I> items) {
        return process(Artifact.of(processor), items);
    }

    /** What a typed or Jakarta processor makes of the items. */
    public <O> List<O> process(Artifact processor, List<?> items) {
        return collect(step().chunk(CHUNK).reader(ItemReader.of(items)).<O>processor(processor));
    }

    /** Has the writer write the items, and commits. */
    public <T> void write(Class<? extends ItemWriter<? super T>> writer, List<T> items) {
        write(Artifact.of(writer), items);
    }

    /** Has a typed or Jakarta writer write the items, and commits. */
    public void write(Artifact writer, List<?> items) {
        Launches.completed(
                launch(step().chunk(CHUNK).reader(ItemReader.of(items)).writer(writer)));
    }

    private <T> List<T> collect(StepBuilder.WriterStage<T> step) {
        var items = new ArrayList<T>();
        Launches.completed(launch(step.writer(items::addAll)));
        return items;
    }

    private static StepBuilder step() {
        return new StepBuilder("artifact");
    }

    private LaunchResult launch(AbstractStepBuilder<?> step) {
        Job job = new JobBuilder("bench-" + JOBS.incrementAndGet())
                .start(step.build())
                .build();
        return launcher.run(JobRequest.of(job).with(parameters));
    }
}
