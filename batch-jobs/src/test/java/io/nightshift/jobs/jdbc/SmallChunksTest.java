package io.nightshift.jobs.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import io.nightshift.explore.ExecutionSummary;
import io.nightshift.explore.Reject;
import io.nightshift.item.ItemProcessor;
import io.nightshift.item.ItemReader;
import io.nightshift.job.StepBuilder;
import io.nightshift.jobs.JobsTest;
import io.nightshift.launch.JobRequest;
import io.nightshift.runtime.internal.Engine;
import io.nightshift.spi.StepServices;
import io.nightshift.testkit.Database;
import jakarta.transaction.Synchronization;
import jakarta.transaction.TransactionSynchronizationRegistry;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Small chunks reach PostgreSQL together with their checkpoints. */
final class SmallChunksTest extends JobsTest {
    @Override
    protected Database database() {
        return Database.POSTGRESQL;
    }

    @BeforeEach
    void createTable() {
        jobs.execute("create table t (id int primary key, sent_as text default current_query())");
    }

    @Test
    void aChunkAndItsCheckpointAreOneStatement() {
        jobs.complete(load(lines("id", 35, String::valueOf)).with("chunk", 10));

        assertThat(jobs.query("select count(*) from t where sent_as like '%batch_step_execution%' group by xmin::text"))
                .containsExactly("10", "10", "10");
    }

    @Test
    void aRowThatTheDatabaseRefusesIsStillFoundAndCounted() {
        jobs.execute("insert into t values (15), (22), (23)");
        JobRequest request = load(lines("id", 45, String::valueOf)).with("chunk", 10);

        assertThat(failure(request.with("skip-limit", 2))).contains("line 24");
        assertThat(jobs.queryNumber("select max(id) from t where sent_as not like 'insert into t%'"))
                .isEqualTo(20);
        ExecutionSummary rest = jobs.complete(request.with("skip-limit", 3));

        assertThat(jobs.rejects(rest)).extracting(Reject::content).containsExactly("15", "22", "23");
        assertThat(jobs.queryNumber("select count(*) from t")).isEqualTo(45);
        assertThat(jobs.query("select read_count || ' ' || write_count || ' ' || write_skip_count"
                        + " from nightshift.batch_step_execution order by id"))
                .containsExactly("20 19 1", "25 23 2");
    }

    @Test
    void aStepThatATakeoverHasEndedCommitsNothingMore() {
        jobs.launch(copying(id -> {
            if (id == 25) {
                try (Connection other = DriverManager.getConnection(jobs.url());
                        Statement statement = other.createStatement()) {
                    statement.execute("update nightshift.batch_step_execution set ended_at = now(), status = 'FAILED'");
                }
            }
            return Map.of("id", id);
        }));

        assertThat(jobs.queryNumber("select count(*) from t")).isEqualTo(20);
    }

    @Test
    void workAtTheEndOfTheTransactionCommitsWithTheChunkOrNotAtAll() {
        jobs.execute("insert into t values (25)");

        String failure = failure(copying(id -> {
            atCompletion(() -> {
                try (Connection connection = jobs.nightshift().dataSource().getConnection();
                        Statement statement = connection.createStatement()) {
                    statement.execute("insert into t values (" + -id + ")");
                }
            });
            return Map.of("id", id);
        }));

        assertThat(failure).contains("duplicate key");
        assertThat(jobs.query("select count(*) from t where id <> 25 group by xmin::text"))
                .containsExactly("20", "20");
    }

    @Test
    void aVetoAtTheEndOfTheTransactionHolds() {
        failure(copying(id -> {
            if (id == 25) {
                atCompletion(() -> registry().setRollbackOnly());
            }
            return Map.of("id", id);
        }));

        assertThat(jobs.queryNumber("select count(*) from t")).isEqualTo(20);
    }

    private static JobRequest copying(ItemProcessor<Integer, Map<String, Integer>> processor) {
        return request(new StepBuilder("copy")
                .chunk(10)
                .<Integer>readerFrom(setup ->
                        ItemReader.of(IntStream.rangeClosed(1, 45).boxed().toList()))
                .processor(processor)
                .writerFrom(setup -> JdbcWriter.insertInto("t"))
                .build());
    }

    private static TransactionSynchronizationRegistry registry() {
        return Engine.current().platform().transactionRegistry();
    }

    private static void atCompletion(StepServices.Action action) {
        registry().registerInterposedSynchronization(new Synchronization() {
            @Override
            public void beforeCompletion() {
                try {
                    action.run();
                } catch (Exception e) {
                    throw new IllegalStateException(e);
                }
            }

            @Override
            public void afterCompletion(int status) {}
        });
    }
}
