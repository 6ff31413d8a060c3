package io.nightshift.verification;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.ibm.jbatch.container.api.impl.JobOperatorImpl;
import io.nightshift.explore.ExecutionSummary;
import io.nightshift.explore.Failure;
import io.nightshift.explore.StepSummary;
import io.nightshift.item.ItemReader;
import io.nightshift.job.Job;
import io.nightshift.launch.JobRequest;
import io.nightshift.launch.Launch;
import io.nightshift.tasklet.RepeatStatus;
import io.nightshift.verification.support.OnBothDatabases;
import io.nightshift.verification.support.Rows;
import io.nightshift.verification.support.Xml;
import jakarta.batch.api.partition.AbstractPartitionAnalyzer;
import jakarta.batch.api.partition.AbstractPartitionReducer;
import jakarta.batch.api.partition.PartitionCollector;
import jakarta.batch.api.partition.PartitionMapper;
import jakarta.batch.api.partition.PartitionPlan;
import jakarta.batch.api.partition.PartitionPlanImpl;
import jakarta.batch.runtime.BatchRuntime;
import jakarta.batch.runtime.BatchStatus;
import jakarta.batch.runtime.Metric;
import jakarta.batch.runtime.context.JobContext;
import jakarta.batch.runtime.context.StepContext;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.Random;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Partitions and splits, with each way in which stock JBatch hangs, loses them or misreports them. */
class ParallelTest extends OnBothDatabases {
    private final List<String> events = new CopyOnWriteArrayList<>();

    private static PartitionPlan ranges(int partitions, int size, int threads) {
        var plan = new PartitionPlanImpl();
        plan.setPartitions(partitions);
        plan.setThreads(threads);
        plan.setPartitionProperties(IntStream.range(0, partitions)
                .mapToObj(i -> {
                    var range = new Properties();
                    range.put("first", i * size + 1);
                    range.put("last", (i + 1) * size);
                    return range;
                })
                .toArray(Properties[]::new));
        return plan;
    }

    private Xml partitioned(PartitionMapper mapper, Rows.Check onWrite) {
        return Xml.job(
                        "<step id='load'><chunk item-count='5'><reader ref='reader'/><writer ref='writer'/></chunk><partition><mapper ref='mapper'/><collector ref='collector'/><analyzer ref='analyzer'/><reducer ref='reducer'/></partition></step>")
                .with(
                        "reader",
                        setup -> ItemReader.of(Rows.between(
                                Integer.parseInt(setup.partition().get("first")),
                                Integer.parseInt(setup.partition().get("last")))))
                .shared("writer", Rows.writer(onWrite))
                .shared("mapper", mapper)
                .shared("collector", (PartitionCollector) () -> "data")
                .shared("analyzer", new AbstractPartitionAnalyzer() {
                    @Override
                    public void analyzeStatus(BatchStatus status, String exitStatus) {
                        events.add(status.name());
                    }
                })
                .shared("reducer", new AbstractPartitionReducer() {
                    @Override
                    public void afterPartitionedStepCompletion(PartitionStatus status) {
                        events.add(status.name());
                    }
                });
    }

    @Test
    void onlyUnfinishedPartitionsRerunWithTheirOriginalBounds() {
        var size = new AtomicInteger(10);
        Rows.Check failOnce = Rows.failingTimes(27, 1);
        Job job = partitioned(() -> ranges(size.get() == 10 ? 4 : 3, size.get(), 0), failOnce);

        ExecutionSummary failed = jobs.run(job);
        assertThat(failed.failures())
                .singleElement()
                .extracting(Failure::partition)
                .isEqualTo(2);
        assertThat(failed.step("load").counts().written()).isEqualTo(35);
        assertThat(events).last().isEqualTo("ROLLBACK");

        size.set(50);
        StepSummary resumed = jobs.complete(job).step("load");
        assertThat(resumed.partitions()).extracting(StepSummary::partition).containsExactly(2);
        assertThat(resumed.earlier().written()).isEqualTo(35);
        assertThat(stored()).isEqualTo(Rows.upTo(40));
        assertThat(events).last().isEqualTo("COMMIT");
    }

    @Test
    void aPlanThatOverridesStartsAllPartitionsAfresh() {
        var partitions = new AtomicInteger(2);
        Job job = partitioned(
                () -> {
                    PartitionPlan plan = ranges(partitions.getAndIncrement(), 5, 0);
                    plan.setPartitionsOverride(true);
                    return plan;
                },
                Rows.failingTimes(7, 1));
        jobs.run(job);
        jobs.execute("delete from target");

        assertThat(jobs.complete(job).step("load").partitions()).hasSize(3);
        assertThat(stored()).isEqualTo(Rows.upTo(15));
    }

    @Test
    void aMapperThatThrowsOnceDoesNotBlockTheRestart() {
        Rows.Check failOnce = Rows.failingTimes(1, 1);
        Job job = partitioned(
                () -> {
                    failOnce.accept(1);
                    return ranges(2, 5, 0);
                },
                item -> {});

        assertThat(failure(jobs.run(job))).contains("flaky item 1");
        jobs.complete(job);
        assertThat(stored()).isEqualTo(Rows.upTo(10));
    }

    @Test
    void partitionsCountsAddUpWhileTheyRun() throws Exception {
        var release = new CountDownLatch(1);
        Launch launch = jobs.nightshift()
                .launcher()
                .start(JobRequest.of(partitioned(() -> ranges(3, 10, 0), item -> {})
                        .with("reader", setup -> {
                            int first = Integer.parseInt(setup.partition().get("first"));
                            return Rows.plainReader(
                                    10,
                                    item -> assertThat(item < 6 || first == 1 || release.await(60, TimeUnit.SECONDS))
                                            .isTrue());
                        })));
        long id = launch.executionId().orElseThrow();

        await().until(() -> jobs.nightshift().explorer().execution(id).orElseThrow().steps().stream()
                .anyMatch(step -> step.counts().written() == 20));
        assertThat(BatchRuntime.getJobOperator().getStepExecutions(id).get(0).getMetrics())
                .anyMatch(metric -> metric.getType() == Metric.MetricType.WRITE_COUNT && metric.getValue() == 20);
        release.countDown();

        assertThat(finish(launch).step("load").counts().written()).isEqualTo(30);
        assertThat(BatchRuntime.getJobOperator().getJobNames()).containsExactly("job");
    }

    @Test
    void aCollectorThatCannotBeMadeFailsTheStepInsteadOfHangingIt() {
        ExecutionSummary run =
                jobs.run(partitioned(() -> ranges(2, 5, 1), item -> {}).with("collector", setup -> {
                    throw new IOException("no collector");
                }));

        assertThat(failure(run)).contains("no collector");
        assertThat(events).containsExactly("FAILED", "FAILED", "ROLLBACK");
    }

    @Test
    void unserialisableUserDataFailsTheStepInsteadOfHangingIt() {
        ExecutionSummary run = jobs.run(Xml.job(
                        "<step id='s'><batchlet ref='b'/><partition><plan partitions='2'/><analyzer ref='analyzer'/></partition></step>")
                .shared("analyzer", new AbstractPartitionAnalyzer() {})
                .batchlet("b", () -> {
                    jobs.nightshift()
                            .bean(StepContext.class)
                            .setPersistentUserData(new ArrayList<>(List.of(new Object())));
                    return null;
                }));

        assertThat(run.status()).isEqualTo(BatchStatus.FAILED);
        assertThat(failure(run)).contains("NotSerializableException");
        assertThat(jobs.query("select distinct status from " + repository("batch_step_execution")))
                .containsExactly("FAILED");
    }

    @Test
    void aStopFromOnePartitionStopsTheJobWithOthersQueuedAndNeverCompletesIt() {
        var once = new AtomicBoolean();
        Job job = partitioned(() -> ranges(4, 50, 1), item -> {
            if (item == 73 && !once.getAndSet(true)) {
                // JBatch's own operator, which a class path in another order would yield.
                new JobOperatorImpl()
                        .stop(jobs.nightshift().bean(JobContext.class).getExecutionId());
            }
        });

        ExecutionSummary stopped = jobs.run(job);
        assertThat(stopped.status()).isEqualTo(BatchStatus.STOPPED);
        assertThat(stopped.step("load").status()).isEqualTo(BatchStatus.STOPPED);
        assertThat(events).containsExactly("COMPLETED", "STOPPED", "STOPPED", "STOPPED", "ROLLBACK");

        jobs.complete(job);
        assertThat(stored()).isEqualTo(Rows.upTo(200));
    }

    @Test
    void anErrorInOneFlowStopsAndAwaitsItsSiblings() {
        var siblingRuns = new CountDownLatch(1);
        ExecutionSummary run = jobs.run(Xml.job(
                        "<split id='s'><flow id='f'><step id='a'><batchlet ref='a'/></step></flow><flow id='g'><step id='b'><batchlet ref='b'/></step></flow></split>")
                .batchlet("a", () -> {
                    siblingRuns.await();
                    throw new StackOverflowError("too deep");
                })
                .tasklet("b", step -> {
                    siblingRuns.countDown();
                    return RepeatStatus.CONTINUABLE;
                }));

        assertThat(run.status()).isEqualTo(BatchStatus.FAILED);
        assertThat(failure(run)).isEqualTo("StackOverflowError: too deep");
        assertThat(run.step("b").status()).isEqualTo(BatchStatus.STOPPED);
    }

    @Test
    void aSplitRestartsOnlyItsUnfinishedFlow() {
        Job job = Xml.job(
                        "<split id='s'><flow id='f'><step id='a'><batchlet ref='a'/></step></flow><flow id='g'><step id='b'><chunk item-count='2'><reader ref='reader'/><writer ref='writer'/></chunk></step></flow></split>")
                .tasklet("a", step -> {
                    Rows.insert("target", 7);
                    return RepeatStatus.FINISHED;
                })
                .reading(6)
                .shared("writer", Rows.writer(Rows.failingTimes(3, 1)));

        jobs.run(job);

        assertThat(jobs.complete(job).steps()).extracting(StepSummary::name).containsExactly("b");
        assertThat(stored()).isEqualTo(Rows.upTo(7));
    }

    @Test
    void aStopAtAnyMomentEndsStoppedOrCompleteAndLosesNothing() {
        var random = new Random(7);
        for (int round = 0; round < 25; round++) {
            jobs.execute("delete from target");
            JobRequest request = JobRequest.of(partitioned(() -> ranges(4, 20, 2), item -> {}))
                    .with("round", round);
            Launch launch = jobs.nightshift().launcher().start(request);
            LockSupport.parkNanos(random.nextInt(30_000_000));
            launch.stop();

            ExecutionSummary run = finish(launch);
            assertThat(run.status()).as(failure(run)).isIn(BatchStatus.STOPPED, BatchStatus.COMPLETED);
            if (run.status() == BatchStatus.STOPPED) {
                jobs.complete(request);
            }
            assertThat(stored()).isEqualTo(Rows.upTo(80));
        }
    }
}
