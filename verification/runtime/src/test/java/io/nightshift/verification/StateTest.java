package io.nightshift.verification;

import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;

import io.nightshift.explore.Counts;
import io.nightshift.explore.ExecutionQuery;
import io.nightshift.explore.ExecutionSummary;
import io.nightshift.explore.JobExplorer;
import io.nightshift.job.Job;
import io.nightshift.launch.JobRequest;
import io.nightshift.spi.StepObserver;
import io.nightshift.spi.StepServices;
import io.nightshift.tasklet.RepeatStatus;
import io.nightshift.tasklet.StepContribution;
import io.nightshift.testkit.Fault;
import io.nightshift.verification.support.OnBothDatabases;
import io.nightshift.verification.support.Rows;
import io.nightshift.verification.support.Xml;
import jakarta.batch.api.Decider;
import jakarta.batch.api.chunk.AbstractItemReader;
import jakarta.batch.api.chunk.AbstractItemWriter;
import jakarta.batch.api.listener.AbstractStepListener;
import jakarta.batch.runtime.BatchRuntime;
import jakarta.batch.runtime.BatchStatus;
import jakarta.batch.runtime.context.JobContext;
import jakarta.batch.runtime.context.StepContext;
import java.io.IOException;
import java.io.Serializable;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;

/** Tasklets, checkpoints, user data and the two contexts: each commits with its chunk and rolls back with it. */
class StateTest extends OnBothDatabases {
    private static final String ONE_STEP = "<step id='work'><batchlet ref='work'/></step>";

    private static StepContext stepContext() {
        return jobs.nightshift().bean(StepContext.class);
    }

    private static RepeatStatus countTo(int last, StepContribution step) throws SQLException {
        long next = step.stepContext().getLong("done", 0) + 1;
        Rows.insert("target", next);
        step.stepContext().put("done", next);
        step.addWritten(1);
        return RepeatStatus.continueIf(next < last);
    }

    @Test
    void aTaskletCommitsEachCallAndResumesAfterTheLast() {
        Rows.Check failOnce = Rows.failingTimes(3, 1);
        Job job = Xml.job(ONE_STEP).tasklet("work", step -> {
            RepeatStatus status = countTo(5, step);
            failOnce.accept((int) step.stepContext().getLong("done", 0));
            return status;
        });

        assertThat(jobs.run(job).step("work").counts())
                .extracting(Counts::written, Counts::commits, Counts::rollbacks)
                .containsExactly(2L, 2L, 1L);
        assertThat(jobs.complete(job).step("work").counts().written()).isEqualTo(3);
        assertThat(stored()).isEqualTo(Rows.upTo(5));
    }

    @Test
    void anExecutionReadsTheSameAloneAndInAPage() {
        Job job = Xml.job(ONE_STEP).tasklet("work", step -> countTo(2, step));
        jobs.inject(Fault.at(StepObserver.Point.BEFORE_COMMIT, 2));
        long id = jobs.run(JobRequest.of(job).with("run.id", 3)).executionId();
        JobExplorer explorer = jobs.nightshift().explorer();

        ExecutionSummary alone = explorer.execution(id).orElseThrow();

        assertThat(alone.failures()).isNotEmpty();
        assertThat(alone.parameters()).isNotEmpty();
        assertThat(explorer.executions(ExecutionQuery.latest(1))).containsExactly(alone);
    }

    @Test
    void aTaskletStopsBetweenCalls() {
        Job job = Xml.job(ONE_STEP).tasklet("work", step -> {
            if (step.stepContext().getLong("done", 0) == 1) {
                BatchRuntime.getJobOperator()
                        .stop(jobs.nightshift().bean(JobContext.class).getExecutionId());
            }
            return countTo(4, step);
        });

        assertThat(jobs.run(job).status()).isEqualTo(BatchStatus.STOPPED);
        assertThat(stored()).containsExactly(1, 2);
        jobs.complete(job);
        assertThat(stored()).isEqualTo(Rows.upTo(4));
    }

    @Test
    void aFinishedTaskletIsNotRepeatedWhenItsStepFailsAfterTheCommit() {
        Job job = Xml.job(ONE_STEP).tasklet("work", step -> {
            step.setExitStatus("DONE");
            return countTo(1, step);
        });
        jobs.inject(Fault.at(StepObserver.Point.AFTER_COMMIT, 1));

        assertThat(jobs.run(job).status()).isEqualTo(BatchStatus.FAILED);
        assertThat(jobs.complete(job).step("work").exitStatus()).isEqualTo("DONE");
        assertThat(stored()).containsExactly(1);
    }

    @Test
    void userDataAndContextsOfARolledBackChunkAreNotSaved() {
        var totals = new ArrayList<String>();
        Rows.Check failOnce = Rows.failingTimes(15, 1);
        Job job = Xml.chunk("item-count='10'", "", false).reading(20).shared("writer", Rows.plainWriter(item -> {
            StepServices step = StepServices.current();
            BigDecimal[] sum = requireNonNullElse(
                    (BigDecimal[]) stepContext().getPersistentUserData(), new BigDecimal[] {BigDecimal.ZERO});
            sum[0] = sum[0].add(BigDecimal.ONE);
            stepContext().setPersistentUserData(sum);
            step.stepContext().put("n", step.stepContext().getLong("n", 0) + 1);
            step.jobContext().put("n", step.jobContext().getLong("n", 0) + 1);
            totals.add(sum[0] + " " + step.stepContext() + " " + step.jobContext());
            failOnce.accept(item);
        }));

        jobs.run(job);
        jobs.complete(job);

        assertThat(totals).last().isEqualTo("20 {n=20} {n=20}");
    }

    @Test
    @SuppressWarnings("unchecked")
    void theJobsContextKeepsChangesInPlaceAndRemovalsUnlessTheyAreRolledBack() {
        var seen = new ArrayList<String>();
        Job job = Xml.job("<step id='fill' next='work'><batchlet ref='fill'/></step>" + ONE_STEP)
                .tasklet("fill", step -> {
                    List.of("changed", "removed", "left")
                            .forEach(key -> step.jobContext().put(key, new ArrayList<>(List.of(0))));
                    return RepeatStatus.FINISHED;
                })
                .tasklet("work", step -> {
                    step.jobContext().get("changed", List.class).orElseThrow().add(seen.size() + 1);
                    step.jobContext().remove(seen.size() == 1 ? "left" : "removed");
                    seen.add(step.jobContext().toString());
                    return RepeatStatus.continueIf(seen.size() < 3);
                });
        jobs.inject(Fault.at(StepObserver.Point.BEFORE_COMMIT, 2));

        jobs.run(job);
        jobs.complete(job);

        assertThat(seen)
                .containsExactly("{changed=[0, 1], left=[0]}", "{changed=[0, 1, 2]}", "{changed=[0, 1, 3], left=[0]}");
    }

    @Test
    void promotedKeysReachLaterStepsDecidersAndRestarts() {
        var seen = new ArrayList<String>();
        Job job = Xml.job("""
                        <step id='a' next='d'><properties><property name='nightshift.promote' value='total, absent'/></properties><batchlet ref='a'/></step>
                        <decision id='d' ref='d'><next on='42' to='b'/></decision>
                        <step id='b'><batchlet ref='b'/></step>""")
                .tasklet("a", step -> {
                    step.stepContext().put("total", 42L);
                    step.stepContext().put("private", "x");
                    return RepeatStatus.FINISHED;
                })
                .with("d", setup -> (Decider) steps -> {
                    setup.jobContext().put("decided", setup.jobContext().getLong("decided", 0) + 1);
                    return Long.toString(setup.jobContext().getLong("total", 0));
                })
                .tasklet("b", step -> {
                    seen.add(step.jobContext() + " " + step.stepContext());
                    Rows.failing(1).accept(seen.size());
                    return RepeatStatus.FINISHED;
                });

        jobs.run(job);
        jobs.complete(job);

        assertThat(seen).containsExactly("{decided=1, total=42} {}", "{decided=2, total=42} {}");
    }

    @Test
    void aStepThatStartsAgainAfterCompletingReadsFromTheBeginning() {
        Rows.Check failOnce = Rows.failingTimes(1, 1);
        Job job = Xml.job(
                        "<step id='a' next='b' allow-start-if-complete='true'><chunk><reader ref='reader'/><writer ref='writer'/></chunk></step><step id='b'><batchlet ref='b'/></step>")
                .reading(3)
                .shared("writer", Rows.writer())
                .batchlet("b", () -> {
                    failOnce.accept(1);
                    return null;
                });

        jobs.run(job);

        assertThat(jobs.complete(job).step("a").counts().read()).isEqualTo(3);
    }

    private Job checkpointing(Serializable position, List<Object> reopenedAt) {
        return Xml.chunk("item-count='1'", "", false)
                .shared("writer", Rows.plainWriter(Rows.failingTimes(2, 1)))
                .with("reader", setup -> new AbstractItemReader() {
                    private int item;

                    @Override
                    public void open(Serializable checkpoint) {
                        reopenedAt.add(checkpoint);
                    }

                    @Override
                    public Object readItem() {
                        return item < 2 ? ++item : null;
                    }

                    @Override
                    public Serializable checkpointInfo() {
                        return position;
                    }
                });
    }

    @SuppressWarnings("ArrayRecordComponent") // Arrays are what is tested.
    record Position(long[] offsets, BigDecimal sum, LocalDate day) implements Serializable {}

    @Test
    void aCheckpointMayHoldArraysDecimalsAndTheApplicationsClasses() {
        var reopenedAt = new ArrayList<>();
        var position = new Position(new long[] {1, 2}, new BigDecimal("12.50"), LocalDate.of(2026, 1, 31));
        Job job = checkpointing(position, reopenedAt);

        jobs.run(job);
        jobs.complete(job);

        assertThat(reopenedAt.get(1)).usingRecursiveComparison().isEqualTo(position);
    }

    @Test
    void aCheckpointOfAForeignClassIsNotReadBackUnasked() {
        Job job = checkpointing(new javax.naming.CompositeName(), new ArrayList<>());
        jobs.run(job);

        assertThat(failure(jobs.run(job)))
                .contains("reader's checkpoint", "javax.naming.CompositeName", "checkpoint.allow=javax.naming.**");
    }

    @Test
    void aCloseThatThrowsIsCalledOnceAndIsTheCause() {
        var closes = new AtomicInteger();
        ExecutionSummary run = jobs.run(Xml.chunk("", "", false).reading(3).shared("writer", new AbstractItemWriter() {
            @Override
            public void writeItems(List<Object> items) {}

            @Override
            public void close() throws IOException {
                throw new IOException("close " + closes.incrementAndGet());
            }
        }));

        assertThat(failure(run)).isEqualTo("IOException: close 1");
        assertThat(closes).hasValue(1);
    }

    @Test
    void aProcessorsErrorIsStoredAndVisibleToListeners() {
        var seen = new AtomicReference<Exception>();
        ExecutionSummary run = jobs.run(Xml.chunk("", "", false)
                .reading(3)
                .shared("processor", Rows.processor(Rows.failing(2)))
                .shared("listener", new AbstractStepListener() {
                    @Override
                    public void afterStep() {
                        seen.set(stepContext().getException());
                    }
                }));

        assertThat(seen.get()).hasMessage("bad item 2");
        assertThat(jobs.query("select step_name, message from " + repository("batch_failure")))
                .containsExactly("load|item 2: IllegalArgumentException: bad item 2.");
        assertThat(run.failures().get(0).stackTrace()).contains(Rows.class.getName());
    }
}
