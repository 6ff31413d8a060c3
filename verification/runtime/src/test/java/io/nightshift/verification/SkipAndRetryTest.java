package io.nightshift.verification;

import static org.assertj.core.api.Assertions.assertThat;

import io.nightshift.explore.Counts;
import io.nightshift.explore.ExecutionSummary;
import io.nightshift.explore.Reject;
import io.nightshift.item.ItemProcessor;
import io.nightshift.item.ItemReader;
import io.nightshift.item.ItemWriter;
import io.nightshift.job.Job;
import io.nightshift.job.JobBuilder;
import io.nightshift.job.Partitions;
import io.nightshift.job.StepBuilder;
import io.nightshift.launch.JobRequest;
import io.nightshift.launch.LaunchResult;
import io.nightshift.spi.StepServices;
import io.nightshift.testkit.Database;
import io.nightshift.verification.support.Account;
import io.nightshift.verification.support.Heard;
import io.nightshift.verification.support.OnBothDatabases;
import io.nightshift.verification.support.Rows;
import io.nightshift.verification.support.Xml;
import jakarta.batch.runtime.BatchStatus;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SkipAndRetryTest extends OnBothDatabases {
    private final Heard heard = new Heard();

    @Test
    void aBadWriteCostsOnlyItsItemsAndLeavesNoPartialEffects() {
        ExecutionSummary run = jobs.complete(Xml.chunk("item-count='4'", Xml.SKIP, true)
                .reading(4)
                .shared("writer", Rows.writer(Rows.failing(2, 3)))
                .shared("listener", heard));

        assertThat(stored()).containsExactly(1, 4);
        assertThat(run.step("load").counts().writeSkips()).isEqualTo(2);
        assertThat(run.step("load").counts().written()).isEqualTo(2);
        assertThat(heard.skips).containsExactly("write [2]", "write [3]");
        assertThat(jobs.rejects(run))
                .extracting(reject -> reject.position() + "|" + reject.content() + "|" + reject.cause())
                .containsExactly(
                        "item 2|2|IllegalArgumentException: bad item 2",
                        "item 3|3|IllegalArgumentException: bad item 3");
    }

    @Test
    void oneBadItemInAThousandIsFoundInLogarithmicallyManyWrites() {
        var writes = new AtomicInteger();
        ItemWriter<Integer> counting = items -> {
            writes.incrementAndGet();
            Rows.writer(Rows.failing(617)).write(items);
        };
        jobs.complete(
                Xml.chunk("item-count='1000'", Xml.SKIP, true).reading(1000).shared("writer", counting));

        assertThat(stored()).isEqualTo(Rows.upToExcept(1000, 617));
        assertThat(writes.get()).isLessThanOrEqualTo(2 * 10 + 1);
    }

    @ParameterizedTest
    @CsvSource({"true,reader", "true,processor", "true,writer", "false,processor", "false,writer"})
    void itemsThatAreRetryableAndSkippableAreSkippedOnce(boolean isolate, String where) {
        Rows.Check firstEleven = Rows.failing(Rows.upTo(11).toArray(Integer[]::new));
        Xml job = Xml.chunk("item-count='10'", Xml.SKIP + Xml.RETRY, isolate)
                .reading(30)
                .shared("listener", heard);
        ExecutionSummary run = jobs.complete(
                switch (where) {
                    case "reader" -> job.reading(30, firstEleven);
                    case "processor" -> job.shared("processor", Rows.processor(firstEleven));
                    default -> job.shared("writer", Rows.plainWriter(firstEleven));
                });

        assertThat(stored()).isEqualTo(Rows.between(12, 30));
        assertThat(run.step("load").counts())
                .extracting(Counts::read, Counts::written, Counts::filtered, Counts::skipped)
                .containsExactly(30L, 19L, 0L, 11L);
        assertThat(heard.skips).hasSize(11).doesNotHaveDuplicates();
        assertThat(jobs.rejects(run)).hasSize(11);
    }

    @Test
    void aFlakyItemIsWrittenAndAHopelessOneIsSkippedAfterThreeTries() throws Exception {
        var triesOfB = new AtomicInteger();
        Rows.Check a = Rows.failingTimes(2, 2);
        Job job = Xml.chunk("item-count='5'", Xml.SKIP + Xml.RETRY, true)
                .reading(5)
                .shared("listener", heard)
                .shared("processor", Rows.processor(item -> {
                    a.accept(item);
                    triesOfB.addAndGet(item == 4 ? 1 : 0);
                    Rows.failing(4).accept(item);
                }));

        var result = (LaunchResult.Finished)
                jobs.nightshift().launcher().start(JobRequest.of(job)).result().get(60, TimeUnit.SECONDS);

        assertThat(stored()).containsExactly(1, 2, 3, 5);
        assertThat(triesOfB).hasValue(3);
        assertThat(heard.retries).containsExactly("process 2", "process 2", "process 4", "process 4");
        assertThat(result.execution().step("load").counts().retries()).isEqualTo(4);
    }

    @Test
    void aRetriedReadDoesNotLoseTheRecordThatTheReaderHadPassed() {
        jobs.complete(Xml.chunk("item-count='4'", Xml.RETRY, true).reading(10, Rows.failingTimes(7, 2)));

        assertThat(stored()).isEqualTo(Rows.upTo(10));
    }

    @Test
    void retriesBackOffByDoubling() {
        var times = new ArrayList<Long>();
        Rows.Check flaky = Rows.failingTimes(1, 2);
        jobs.complete(new JobBuilder("job")
                .start(new StepBuilder("load")
                        .chunk(1)
                        .reader(ItemReader.of(List.of(1)))
                        .writer(Rows.writer(item -> {
                            times.add(System.nanoTime());
                            flaky.accept(item);
                        }))
                        .retry(IllegalArgumentException.class)
                        .backOff(Duration.ofMillis(60), Duration.ofSeconds(1))
                        .build())
                .build());

        assertThat(stored()).containsExactly(1);
        assertThat(Duration.ofNanos(times.get(1) - times.get(0))).isGreaterThanOrEqualTo(Duration.ofMillis(60));
        assertThat(Duration.ofNanos(times.get(2) - times.get(1))).isGreaterThanOrEqualTo(Duration.ofMillis(120));
    }

    @Test
    void aPlainWriterSkipsItsWholeChunkButIsRolledBackAndCountedTruthfully() {
        ExecutionSummary run = jobs.complete(Xml.chunk("item-count='10'", Xml.SKIP, false)
                .reading(30)
                .shared("writer", Rows.plainWriter(Rows.failing(15)))
                .shared("processor", Rows.processor(item -> Rows.insert("trace", item))));

        assertThat(stored()).hasSize(20).doesNotContainAnyElementsOf(Rows.between(11, 20));
        assertThat(stored("trace")).isEqualTo(Rows.upTo(30));
        assertThat(run.step("load").counts())
                .extracting(Counts::read, Counts::written, Counts::writeSkips)
                .containsExactly(30L, 20L, 10L);
        assertThat(jobs.rejects(run))
                .extracting(Reject::content)
                .isEqualTo(Rows.between(11, 20).stream().map(String::valueOf).toList());
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void skipsAreNotCountedAsFilteredNorTwiceAfterARollback(boolean isolate) {
        ItemProcessor<Integer, Integer> processor = item -> {
            Rows.insert("trace", item);
            Rows.failing(5).accept(item);
            return item == 6 ? null : item;
        };
        var once = new AtomicBoolean();
        ExecutionSummary run = jobs.complete(Xml.chunk(
                        "item-count='10' skip-limit='2'",
                        Xml.SKIP
                                + "<retryable-exception-classes><include class='java.lang.IllegalStateException'/></retryable-exception-classes>",
                        isolate)
                .reading(10, Rows.failing(2))
                .shared("processor", processor)
                .shared("writer", Rows.plainWriter(item -> {
                    if (!once.getAndSet(true)) {
                        throw new IllegalStateException("try again");
                    }
                })));

        assertThat(stored()).isEqualTo(Rows.upToExcept(10, 2, 5, 6));
        assertThat(stored("trace")).isEqualTo(Rows.upToExcept(10, 2, 5));
        assertThat(run.step("load").counts())
                .extracting(Counts::read, Counts::written, Counts::filtered, Counts::readSkips, Counts::processSkips)
                .containsExactly(10L, 7L, 1L, 1L, 1L);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void theSkipLimitHoldsAcrossRestarts(boolean isolate) {
        Job job = Xml.chunk("item-count='2' skip-limit=\"#{jobParameters['limit']}\"", Xml.SKIP, isolate)
                .reading(10)
                .shared("processor", Rows.processor(Rows.failing(1, 3, 7)));

        ExecutionSummary first = jobs.run(JobRequest.of(job).with("limit", 2));
        ExecutionSummary second = jobs.run(JobRequest.of(job).with("limit", 2));

        assertThat(failure(first))
                .isEqualTo(failure(second))
                .contains("item 7", "bad item 7", "The skip limit (2) is reached");
        assertThat(stored()).containsExactly(2, 4, 5, 6);
        assertThat(jobs.nightshift().explorer().rejectCount(second.executionId()))
                .isEqualTo(2);
    }

    @Test
    void theRetryLimitHoldsAcrossRestarts() {
        Job job = Xml.chunk("item-count='2' retry-limit='3'", Xml.RETRY, true)
                .reading(4)
                .shared("processor", Rows.processor(Rows.failing(3)));

        assertThat(List.of(jobs.run(job), jobs.run(job), jobs.run(job)))
                .extracting(run -> run.step("load").counts().retries())
                .containsExactly(2L, 1L, 0L);
    }

    @ParameterizedTest
    @CsvSource({"4,COMPLETED,4", "3,FAILED,3"})
    void theSkipLimitIsOneForAllPartitions(int limit, BatchStatus expected, int skipped) {
        Job job = new JobBuilder("job")
                .start(new StepBuilder("load")
                        .chunk(5)
                        .readerFrom(setup -> ItemReader.of(Rows.between(
                                Integer.parseInt(setup.partition().get("index")) * 10 + 1,
                                Integer.parseInt(setup.partition().get("index")) * 10 + 10)))
                        .writer(Rows.writer(Rows.failing(3, 13, 23, 33)))
                        .skip(IllegalArgumentException.class)
                        .skipLimit(limit)
                        .partitions(Partitions.of(4))
                        .build())
                .build();

        ExecutionSummary run = jobs.run(job);

        assertThat(run.status()).isEqualTo(expected);
        assertThat(run.step("load").counts().skipped()).isEqualTo(skipped);
        if (expected == BatchStatus.FAILED) {
            assertThat(failure(jobs.run(job))).contains("The skip limit (3) is reached");
        }
    }

    @ParameterizedTest
    @CsvSource({"true,disk", "true,connection", "true,table", "false,disk", "false,connection"})
    void aFaultOfTheSurroundingsIsNeverTakenForABadItem(boolean isolate, String fault) {
        ExecutionSummary run = jobs.run(Xml.chunk(
                        "item-count='5'",
                        "<skippable-exception-classes><include class='java.lang.Exception'/></skippable-exception-classes>",
                        isolate)
                .reading(10)
                .shared("writer", Rows.plainWriter(item -> {
                    if (item == 7) {
                        switch (fault) {
                            case "disk" -> Files.writeString(Path.of("/dev/full"), "x");
                            case "table" -> Rows.insert("missing", item);
                            default -> throw new SQLException("An I/O error occurred", "08006");
                        }
                    }
                })));

        assertThat(run.status()).isEqualTo(BatchStatus.FAILED);
        assertThat(jobs.rejects(run)).isEmpty();
        assertThat(stored()).isEqualTo(Rows.upTo(5));
    }

    @Test
    void anEntityThatBreaksAKeyAtFlushCostsOnlyItself() {
        ItemWriter<Integer> persisting = items -> items.forEach(item -> StepServices.current()
                .entityManager()
                .persist(new Account(item, item == 7 ? "code 3" : "code " + item)));

        ExecutionSummary run = jobs.complete(Xml.chunk(
                        "item-count='10'",
                        "<skippable-exception-classes><include class='jakarta.persistence.PersistenceException'/></skippable-exception-classes>",
                        true)
                .reading(10)
                .shared("writer", persisting));

        assertThat(stored("account")).isEqualTo(Rows.upToExcept(10, 7));
        assertThat(jobs.rejects(run))
                .singleElement()
                .extracting(Reject::cause)
                .asString()
                .containsIgnoringCase("unique");
    }

    @Test
    void aProcessorThatChangesEntitiesChangesEachOnceWhateverIsReplayed() {
        jobs.execute(Rows.upTo(10).stream()
                .map(id -> "insert into account values (" + id + ", 'code " + id + "', 0)")
                .collect(Collectors.joining(";")));
        ItemProcessor<Integer, Integer> crediting = item -> {
            Account account = StepServices.current().entityManager().find(Account.class, (long) item);
            account.balance += 10;
            account.code = item == 4 ? "code 9" : account.code;
            Rows.failing(2).accept(item);
            return item;
        };

        ExecutionSummary run = jobs.complete(Xml.chunk(
                        "item-count='10'",
                        "<skippable-exception-classes><include class='java.lang.RuntimeException'/></skippable-exception-classes>",
                        true)
                .reading(10)
                .shared("processor", crediting)
                .shared("writer", Rows.writer(Rows.failing(8))));

        assertThat(jobs.query("select id from account where balance = 10 order by id"))
                .containsExactly("1", "3", "5", "6", "7", "9", "10");
        assertThat(jobs.query("select id from account where balance = 0 order by id"))
                .containsExactly("2", "4", "8");
        assertThat(stored()).isEqualTo(Rows.upToExcept(10, 2, 4, 8));
        assertThat(jobs.rejects(run)).extracting(Reject::position).containsExactly("item 2", "item 4", "item 8");
    }

    @Test
    void aSwallowedSqlErrorNeverPassesForACommit() {
        ExecutionSummary run =
                jobs.run(Xml.chunk("item-count='5'", "", false).reading(5).shared("writer", Rows.plainWriter(item -> {
                    try (Connection connection =
                                    StepServices.current().dataSource().getConnection();
                            Statement statement = connection.createStatement()) {
                        statement.execute(
                                database == Database.SQLITE
                                        ? "insert or rollback into account values (1, 'a', null)"
                                        : "select 1 / 0");
                    } catch (SQLException swallowed) {
                        // The writer goes on as if nothing had happened.
                    }
                })));

        assertThat(run.status()).isEqualTo(BatchStatus.FAILED);
        assertThat(run.step("load").counts().written()).isZero();
        assertThat(stored()).isEmpty();
    }

    @Test
    void concurrentProcessingOverlapsItemsAndKeepsTheirOrderAndCheckpoints() {
        var allAtOnce = new CyclicBarrier(32);
        var written = new ArrayList<Integer>();
        Rows.Check failOnce = Rows.failingTimes(70, 1);
        Job job = new JobBuilder("job")
                .start(new StepBuilder("load")
                        .chunk(64)
                        .readerFrom(setup -> ItemReader.of(Rows.upTo(128)))
                        .processor(Rows.processor(item -> allAtOnce.await(30, TimeUnit.SECONDS)))
                        .writer(Rows.writer(item -> {
                            failOnce.accept(item);
                            written.add(item);
                        }))
                        .concurrency(32)
                        .build())
                .build();

        assertThat(jobs.run(job).step("load").counts().written()).isEqualTo(64);
        written.clear();
        jobs.complete(job);

        assertThat(written).isEqualTo(Rows.between(65, 128));
        assertThat(stored()).isEqualTo(Rows.upTo(128));
    }

    @Test
    void concurrentProcessingRetriesSkipsAndFailsByItem() {
        Rows.Check flaky = Rows.failingTimes(5, 2);
        Job job = new JobBuilder("job")
                .start(new StepBuilder("load")
                        .chunk(20)
                        .readerFrom(setup -> ItemReader.of(Rows.upTo(40)))
                        .processor(Rows.processor(item -> {
                            flaky.accept(item);
                            Rows.failing(9, 31).accept(item);
                        }))
                        .writer(Rows.writer())
                        .concurrency(8)
                        .retry(IllegalArgumentException.class)
                        .skip(IllegalArgumentException.class)
                        .skipLimit(1)
                        .build())
                .build();

        assertThat(failure(jobs.run(job))).contains("item 31", "skip limit");
        assertThat(stored()).isEqualTo(Rows.upToExcept(20, 9));
    }
}
