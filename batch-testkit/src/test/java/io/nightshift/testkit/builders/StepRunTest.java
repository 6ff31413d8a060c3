package io.nightshift.testkit.builders;

import static io.nightshift.testkit.Ledger.copy;
import static io.nightshift.testkit.Ledger.entries;
import static io.nightshift.testkit.Ledger.job;
import static io.nightshift.testkit.Ledger.numbers;
import static io.nightshift.testkit.Ledger.upTo;
import static jakarta.batch.runtime.BatchStatus.FAILED;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import io.nightshift.context.ExecutionContext;
import io.nightshift.context.StepScoped;
import io.nightshift.explore.ExecutionSummary;
import io.nightshift.explore.StepSummary;
import io.nightshift.item.BadItemException;
import io.nightshift.item.ItemReader;
import io.nightshift.job.Artifact;
import io.nightshift.job.Job;
import io.nightshift.job.JobBuilder;
import io.nightshift.job.Partitions;
import io.nightshift.job.Step;
import io.nightshift.job.StepBuilder;
import io.nightshift.launch.JobRequest;
import io.nightshift.launch.Launch;
import io.nightshift.spi.JobProperties;
import io.nightshift.spi.StepObserver.Point;
import io.nightshift.tasklet.RepeatStatus;
import io.nightshift.testkit.Database;
import io.nightshift.testkit.Fault;
import io.nightshift.testkit.JobTester;
import io.nightshift.testkit.Ledger;
import jakarta.batch.api.AbstractBatchlet;
import jakarta.batch.api.chunk.AbstractCheckpointAlgorithm;
import jakarta.batch.api.chunk.AbstractItemWriter;
import jakarta.batch.api.chunk.CheckpointAlgorithm;
import jakarta.batch.api.chunk.listener.AbstractItemReadListener;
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
import jakarta.batch.api.listener.AbstractStepListener;
import jakarta.batch.api.listener.JobListener;
import jakarta.batch.api.listener.StepListener;
import jakarta.batch.api.partition.PartitionAnalyzer;
import jakarta.batch.api.partition.PartitionCollector;
import jakarta.batch.api.partition.PartitionMapper;
import jakarta.batch.api.partition.PartitionPlanImpl;
import jakarta.batch.api.partition.PartitionReducer;
import jakarta.batch.runtime.context.JobContext;
import jakarta.batch.runtime.context.StepContext;
import jakarta.enterprise.context.Dependent;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import java.io.EOFException;
import java.io.IOException;
import java.lang.reflect.Proxy;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What {@link StepBuilder} compiles to, on the real runtime. */
class StepRunTest {

    @RegisterExtension
    static final JobTester jobs =
            JobTester.on(Database.SQLITE).setUp(Ledger.TABLE).interruptions(2).beans(Share.class, ShowProperties.class);

    private final List<String> events = new CopyOnWriteArrayList<>();

    @Test
    void sizeAndSkipLimitComeFromParameters() {
        Job job = job(new StepBuilder("copy")
                .chunkFromParameter("size")
                .reader(ItemReader.of(numbers(5)))
                .processor(n -> n % 2 == 0 ? bad(n) : n)
                .writer(items -> events.add(items.toString()))
                .skipLimitFromParameter("skips"));

        assertThat(jobs.run(JobRequest.of(job).with("size", 5).with("skips", 1)).status())
                .isEqualTo(FAILED);
        jobs.complete(JobRequest.of(job).with("size", 3).with("skips", 2));

        assertThat(events).containsExactly("[1, 3]", "[5]");
    }

    @Test
    void aPlainJakartaWritersBadItemCostsOnlyThatItem() {
        ExecutionSummary execution = jobs.complete(job(new StepBuilder("copy")
                .chunk(10)
                .reader(ItemReader.of(numbers(4)))
                .writer(Artifact.of(RefusesThree.class))
                .skip(IOException.class)
                .skipLimit(1)));

        assertThat(entries(jobs)).containsExactly("1", "2", "4");
        assertThat(execution.step("copy").counts().writeSkips()).isEqualTo(1);
    }

    @Test
    void anExceptedSubclassIsNeitherSkippedNorRetried() {
        jobs.inject(Fault.at(Point.WRITE, 1).throwing(EOFException::new));

        StepSummary step = jobs.runStep(copy("copy", 2, 2)
                .skip(IOException.class)
                .noSkip(EOFException.class)
                .skipLimit(5)
                .retry(IOException.class)
                .noRetry(EOFException.class)
                .build());

        assertThat(step.status()).isEqualTo(FAILED);
    }

    @Test
    void anItemIsTriedUpToTheRetryLimitWithBackOffAndThenSkipped() {
        var tries = new ArrayList<Long>();

        jobs.complete(job(new StepBuilder("copy")
                .chunk(10)
                .reader(ItemReader.of(numbers(3)))
                .processor(n -> n == 2 && tries.add(System.nanoTime()) ? bad(n) : n)
                .writer(Ledger::write)
                .retry(BadItemException.class)
                .retryLimit(4)
                .backOff(Duration.ofMillis(20), Duration.ofMillis(40))
                .skipLimit(1)));

        assertThat(entries(jobs)).containsExactly("1", "3");
        assertThat(tries).hasSize(4);
        assertThat(Duration.ofNanos(tries.get(3) - tries.get(0))).isGreaterThanOrEqualTo(Duration.ofMillis(100));
    }

    @Test
    void theTotalRetryLimitFailsTheStep() {
        jobs.inject(Fault.at(Point.WRITE, 1).times(2).throwing(IOException::new));

        assertThat(jobs.runStep(copy("copy", 2, 2)
                                .retry(IOException.class)
                                .totalRetryLimit(1)
                                .build())
                        .status())
                .isEqualTo(FAILED);
    }

    @Test
    void aConcurrentProcessorKeepsTheOrder() {
        var together = new CyclicBarrier(4);

        jobs.complete(job(new StepBuilder("copy")
                .chunk(8)
                .reader(ItemReader.of(upTo(8)))
                .processor(item -> together.await(30, SECONDS) >= 0 ? item : null)
                .writer(events::addAll)
                .concurrency(4)));

        assertThat(events).isEqualTo(upTo(8));
    }

    @Test
    void aCheckpointAlgorithmEndsTheChunks() {
        CheckpointAlgorithm afterEachItem = new AbstractCheckpointAlgorithm() {
            @Override
            public boolean isReadyToCheckpoint() {
                return true;
            }
        };

        jobs.complete(job(new StepBuilder("copy")
                .chunk(10)
                .reader(ItemReader.of(numbers(2)))
                .writer(items -> events.add(items.toString()))
                .checkpointAlgorithm(Artifact.from(setup -> afterEachItem))));

        assertThat(events).containsExactly("[1]", "[2]");
    }

    @Test
    void aChunkEndsAtItsTimeLimit() {
        jobs.complete(job(new StepBuilder("copy")
                .chunk(10)
                .readerFrom(setup -> ItemReader.of(numbers(2)))
                .writer(items -> events.add(items.toString()))
                .listener(new AbstractItemReadListener() {
                    @Override
                    public void afterRead(Object item) throws InterruptedException {
                        if (Integer.valueOf(1).equals(item)) {
                            outlastASecond();
                        }
                    }
                })
                .timeLimit(Duration.ofSeconds(1))));

        assertThat(events).containsExactly("[1]", "[2]");
    }

    @ParameterizedTest
    @EnumSource
    void aCallThatOutlastsTheTransactionTimeOutIsRolledBackAndLaterJobsRun(Database database) {
        Job slow = job(new StepBuilder("slow")
                .tasklet(call -> {
                    Ledger.write(List.of("slow"));
                    outlastASecond();
                    return RepeatStatus.FINISHED;
                })
                .transactionTimeout(Duration.ofSeconds(1)));

        assertThat(jobs.use(database).run(slow).failures().get(0).message())
                .contains(JobProperties.TRANSACTION_TIMEOUT);
        jobs.complete(new JobBuilder("later").start(copy("copy", 3, 1).build()).build());

        assertThat(entries(jobs)).isEqualTo(upTo(3));
    }

    @Test
    void aNamedBatchletAndAListenerClassSeeTheJobsAndStepsProperties() {
        Step step = new StepBuilder("show")
                .tasklet(Artifact.named("showProperties"))
                .property("who", "#{step}")
                .listener(NotesItsEnd.class)
                .build();

        ExecutionSummary execution = jobs.complete(
                new JobBuilder("job").property("who", "#{job}").start(step).build());

        assertThat(execution.step("show").exitStatus()).isEqualTo("#{job} #{step} heard");
    }

    @Test
    void noMorePartitionsRunAtOnceThanThereAreThreads() {
        var running = new AtomicInteger();
        var pairs = new CyclicBarrier(2);

        jobs.complete(job(new StepBuilder("count")
                .tasklet(step -> {
                    int now = running.incrementAndGet();
                    pairs.await(30, SECONDS);
                    running.decrementAndGet();
                    events.add(now <= 2 ? "within" : "over");
                    return RepeatStatus.FINISHED;
                })
                .partitions(Partitions.of(6).threads(2))));

        assertThat(events).hasSize(6).containsOnly("within");
    }

    @Test
    void onlyPromotedKeysReachLaterSteps() {
        Step count = new StepBuilder("count")
                .tasklet(step -> {
                    List.of("a", "b", "c").forEach(key -> step.stepContext().put(key, 1));
                    return RepeatStatus.FINISHED;
                })
                .promote("a")
                .promote("b")
                .build();
        Step report = new StepBuilder("report")
                .chunk(9)
                .readerFrom(setup -> ItemReader.of(setup.jobContext().toMap().keySet()))
                .writer(events::addAll)
                .build();

        jobs.complete(new JobBuilder("job").start(count).next(report).build());

        assertThat(events).containsExactly("a", "b");
    }

    @Test
    void everyKindOfListenerIsCalled() {
        Class<?>[] kinds = {
            StepListener.class,
            ChunkListener.class,
            ItemReadListener.class,
            ItemProcessListener.class,
            ItemWriteListener.class,
            SkipReadListener.class,
            SkipProcessListener.class,
            SkipWriteListener.class,
            RetryReadListener.class,
            RetryProcessListener.class,
            RetryWriteListener.class
        };
        jobs.inject(Fault.at(Point.READ, 1).throwing(() -> new BadItemException("unreadable")));
        jobs.inject(Fault.at(Point.PROCESS, 2).times(99).throwing(() -> new BadItemException("odd")));
        jobs.inject(Fault.at(Point.WRITE, 3).times(99).throwing(() -> new BadItemException("unwritable")));
        jobs.inject(Fault.at(Point.READ, 5).throwing(IOException::new));
        jobs.inject(Fault.at(Point.PROCESS, 6).throwing(IOException::new));
        jobs.inject(Fault.at(Point.WRITE, 7).throwing(IOException::new));
        Step step = new StepBuilder("copy")
                .chunk(2)
                .reader(ItemReader.of(numbers(8)))
                .processor(n -> n)
                .writer(Ledger::write)
                .skipLimit(3)
                .retry(IOException.class)
                .listener(recorder(kinds))
                .build();

        jobs.complete(new JobBuilder("job")
                .listener((JobListener) recorder(JobListener.class))
                .start(step)
                .build());

        assertThat(events)
                .startsWith("beforeJob", "beforeStep", "beforeChunk", "beforeRead")
                .contains("afterProcess", "afterWrite", "afterChunk")
                .containsOnlyOnce("onSkipReadItem", "onSkipProcessItem", "onSkipWriteItem")
                .containsOnlyOnce("onRetryReadException", "onRetryProcessException", "onRetryWriteException")
                .endsWith("afterStep", "afterJob");
        assertThat(entries(jobs)).containsExactly("4", "5", "6", "7", "8");
    }

    @ParameterizedTest
    @EnumSource
    void plannedPartitionsEachGetAReaderAndAreRestartable(Database database) {
        Map<String, List<Integer>> byRegion =
                Map.of("north", List.of(1, 2, 3), "east", List.of(4), "south", List.of(5, 6));
        Step parts = new StepBuilder("copy")
                .chunk(2)
                .readerFrom(
                        setup -> ItemReader.of(byRegion.get(setup.partition().get("region"))))
                .writer(Ledger::write)
                .partitions(Partitions.from(setup -> byRegion.keySet().stream()
                                .map(region -> Map.of("region", region))
                                .toList())
                        .threads(2))
                .build();
        Job job = new JobBuilder("job").start(parts).build();

        jobs.use(database).assertRestartable(JobRequest.of(job));

        assertThat(entries(jobs)).isEqualTo(upTo(6));
    }

    @Test
    void aPlanWithoutPartitionsCompletes() {
        assertThat(jobs.complete(job(copy("copy", 1, 1).partitions(Partitions.from(setup -> List.of()))))
                        .step("copy")
                        .counts()
                        .read())
                .isZero();
    }

    @Test
    void aMapperCollectorAnalyzerAndReducerTakePart() {
        PartitionMapper mapper = () -> {
            var plan = new PartitionPlanImpl();
            plan.setPartitions(2);
            return plan;
        };

        jobs.complete(job(Ledger.mark("mark", "COMPLETED")
                .partitions(Partitions.mappedBy(Artifact.from(setup -> mapper))
                        .collector(Artifact.from(setup -> (PartitionCollector) () -> "data"))
                        .analyzer(Artifact.from(setup -> recorder(PartitionAnalyzer.class)))
                        .reducer(Artifact.from(setup -> recorder(PartitionReducer.class))))));

        assertThat(entries(jobs)).containsExactly("mark", "mark");
        assertThat(events)
                .startsWith("beginPartitionedStep")
                .contains("analyzeCollectorData", "analyzeStatus")
                .endsWith("afterPartitionedStepCompletion");
    }

    @Test
    void anInjectedStepScopedReaderIsOnePerPartition() {
        Share proxy = jobs.nightshift().bean(Share.class);

        jobs.complete(job(new StepBuilder("copy")
                .chunk(2)
                .reader(proxy)
                .writer(Ledger::write)
                .partitions(Partitions.of(3))));

        assertThat(entries(jobs)).containsExactly("1", "1", "1", "2", "2", "2");
    }

    @Test
    void aReaderThatAnotherRunHasOpenIsRefusedAndThatRunIsUnharmed() throws InterruptedException {
        var reading = new CountDownLatch(1);
        var release = new CountDownLatch(1);
        ItemReader<Integer> shared = ItemReader.of(numbers(3));
        JobRequest request = JobRequest.of(job(new StepBuilder("copy")
                .chunk(2)
                .readerFrom(setup -> shared)
                .processor(n -> {
                    reading.countDown();
                    return release.await(30, SECONDS) ? n : null;
                })
                .writer(Ledger::write)));
        Launch first = jobs.nightshift().launcher().start(request.with("n", 1));
        assertThat(reading.await(30, SECONDS)).isTrue();

        ExecutionSummary second = jobs.run(request.with("n", 2));
        release.countDown();
        first.result().join();

        assertThat(second.failures().get(0).message()).contains("another run or partition has open", "readerFrom");
        assertThat(entries(jobs)).isEqualTo(upTo(3));
        assertThat(jobs.complete(request.with("n", 2)).step("copy").counts().written())
                .isEqualTo(3);
    }

    private static void outlastASecond() throws InterruptedException {
        Thread.sleep(1300);
    }

    private static Integer bad(int item) {
        throw new BadItemException("item " + item + " is bad");
    }

    /** Implements the interfaces by noting the name of each method called. */
    private Object recorder(Class<?>... interfaces) {
        return Proxy.newProxyInstance(getClass().getClassLoader(), interfaces, (proxy, method, arguments) -> {
            if (method.getDeclaringClass() == Object.class) {
                return method.invoke(this, arguments);
            }
            events.add(method.getName());
            return null;
        });
    }

    @Named
    @Dependent
    public static class ShowProperties extends AbstractBatchlet {
        @Inject
        JobContext job;

        @Inject
        StepContext step;

        @Override
        public String process() {
            step.setExitStatus(
                    job.getProperties().get("who") + " " + step.getProperties().get("who"));
            return null;
        }
    }

    public static class NotesItsEnd extends AbstractStepListener {
        @Inject
        StepContext step;

        @Override
        public void afterStep() {
            step.setExitStatus(step.getExitStatus() + " heard");
        }
    }

    public static class RefusesThree extends AbstractItemWriter {
        @Override
        public void writeItems(List<Object> items) throws Exception {
            Ledger.write(items);
            if (items.contains(3)) {
                throw new IOException("not three");
            }
        }
    }

    @StepScoped
    public static class Share implements ItemReader<Integer> {
        private final ItemReader<Integer> items = ItemReader.of(numbers(2));

        @Override
        public void open(ExecutionContext checkpoint) throws Exception {
            items.open(checkpoint);
        }

        @Override
        public Integer read() throws Exception {
            return items.read();
        }

        @Override
        public void update(ExecutionContext checkpoint) throws Exception {
            items.update(checkpoint);
        }
    }
}
