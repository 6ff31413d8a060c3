package io.nightshift.verification.workers;

import static io.nightshift.verification.workers.Child.soon;
import static io.nightshift.verification.workers.Site.end;
import static jakarta.batch.runtime.BatchStatus.COMPLETED;
import static jakarta.batch.runtime.BatchStatus.FAILED;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.nightshift.explore.ExecutionSummary;
import io.nightshift.explore.Reject;
import io.nightshift.item.BadItemException;
import io.nightshift.item.CompositeItemWriter;
import io.nightshift.item.ItemWriter;
import io.nightshift.job.Job;
import io.nightshift.job.JobBuilder;
import io.nightshift.job.Partitions;
import io.nightshift.job.StepBuilder;
import io.nightshift.jobs.messaging.JmsReader;
import io.nightshift.jobs.messaging.JmsWriter;
import io.nightshift.launch.JobRequest;
import io.nightshift.launch.Launch;
import io.nightshift.se.Nightshift;
import io.nightshift.spi.StepObserver.Point;
import io.nightshift.testkit.Database;
import io.nightshift.testkit.Fault;
import io.nightshift.testkit.JobTester;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.Queue;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The messaging reader and writer, on a real broker. */
class QueueItemsIT {
    private static final List<String> HALTS = List.of("halt-before", "halt-after");

    @TempDir
    static Path directory;

    private static TestBroker broker;
    private static Site site;

    @BeforeAll
    static void start() throws IOException {
        String url = Database.POSTGRESQL.newUrl();
        broker = new TestBroker(directory);
        site = new Site(url, broker, directory);
    }

    @AfterAll
    static void stop() {
        try (var first = broker;
                var second = site) {}
    }

    @Test
    void neitherLosesNorRepeatsAnItemWhenKilledOnEitherSideOfACommitAndTheBrokerToo() throws Exception {
        var requests = new ArrayList<JobRequest>();
        var children = new ArrayList<Child>();
        for (String halt : HALTS) {
            broker.send("from-queue." + halt, letters(100));
            for (String job : List.of("from-queue", "to-queue")) {
                var parameters = Map.of(
                        "name",
                        job + "." + halt,
                        "broker",
                        broker.url,
                        "items",
                        "100",
                        "strike",
                        halt,
                        "once",
                        directory.resolve(job + halt).toString());
                var command = new ArrayList<>(List.of("run", job));
                parameters.forEach((name, value) -> command.add(name + "=" + value));
                children.add(site.launcher(List.of(), command.toArray(String[]::new)));
                requests.add(JobRequest.of(job).with(parameters));
            }
        }
        for (Child child : children) {
            child.exits(Site.HALTED);
        }
        assertThat(site.rows("from-queue.halt-before")).isEqualTo(20);
        assertThat(site.rows("from-queue.halt-after")).isEqualTo(30);
        broker.close();
        broker.start();

        try (Nightshift nightshift = site.manager()) {
            for (Launch launch :
                    requests.stream().map(nightshift.launcher()::start).toList()) {
                assertThat(end(launch).failures()).isEmpty();
            }
        }

        for (String halt : HALTS) {
            site.assertExact("from-queue." + halt, 1, 100);
            assertThat(broker.drain("from-queue." + halt, 0)).isEmpty();
            assertThat(bodies("to-queue." + halt, 100)).isEqualTo(letters(100));
        }
    }

    @Test
    void aRelayThatFailsAtEachPointAndSkipsAWriteSendsEachGoodItemOnce() throws Exception {
        broker.send("relay.in", letters(60));
        JmsWriter<Map<String, Object>> queue = JmsWriter.to(broker.url, "relay.out");
        // It fails after the queue's writer has taken the items, so that those must be undone.
        ItemWriter<Map<String, Object>> picky = items -> {
            if (items.stream().anyMatch(item -> item.get("id").equals(47L))) {
                throw new BadItemException("47 is refused");
            }
        };
        Job relay = new JobBuilder("relay")
                .start(new StepBuilder("pass")
                        .chunk(7)
                        .reader(JmsReader.of(broker.url, "relay.in").timeout(Duration.ofSeconds(2)))
                        .writer(new CompositeItemWriter<>(List.of(queue, picky)))
                        .skip(BadItemException.class)
                        .skipLimit(1)
                        .build())
                .build();

        try (JobTester jobs = JobTester.on(Database.SQLITE)) {
            for (Fault fault : List.of(
                    Fault.at(Point.READ, 10),
                    Fault.at(Point.WRITE, 16),
                    Fault.at(Point.BEFORE_COMMIT, 2),
                    Fault.at(Point.AFTER_COMMIT, 2))) {
                jobs.inject(fault);
                assertThat(jobs.run(relay).status()).as(fault.toString()).isEqualTo(FAILED);
            }
            jobs.complete(relay);
        }

        var expected = new ArrayList<>(letters(60));
        expected.remove("{\"id\":47}");
        assertThat(bodies("relay.out", 59)).isEqualTo(expected);
        assertThat(broker.drain("relay.in", 0)).isEmpty();
    }

    @Test
    void aBadMessageIsRejectedWithItsTextAndASerialisedObjectIsNotOpened() throws Exception {
        broker.send("mixed", List.of("{\"id\":1}", "{\"id\":", "[2]", "{\"id\":\"two\"}"));
        broker.session(session -> {
            Queue queue = session.createQueue("mixed");
            session.createProducer()
                    .send(queue, session.createObjectMessage(3L))
                    .send(queue, "{\"id\":2}".getBytes(UTF_8));
        });
        try (Nightshift nightshift = site.manager()) {
            ExecutionSummary run = end(nightshift.launcher().start(reading("mixed")));

            assertThat(run.status()).isEqualTo(COMPLETED);
            site.assertExact("mixed", 1, 2);
            List<Reject> rejects = nightshift.explorer().rejects(run.executionId(), 0, 10);
            assertThat(rejects)
                    .extracting(Reject::content)
                    .containsExactly("{\"id\":", "[2]", "{\"id\":\"two\"}", null);
            assertThat(rejects).allMatch(reject -> reject.position().matches("message ID:\\S+ of queue 'mixed'"));
            assertThat(rejects.get(3).cause()).contains("a serialised object is never opened");
        }
    }

    @Test
    void aLostBrokerIsNeitherTheEndOfTheInputNorASkippedItem() throws Exception {
        broker.send("cut", letters(15));
        try (Nightshift nightshift = site.manager()) {
            Launch launch = nightshift.launcher().start(reading("cut").with("timeout", "10m"));
            soon().until(() -> site.rows("cut") == 10);

            broker.close();
            ExecutionSummary run;
            try {
                run = end(launch);
            } finally {
                broker.start();
            }

            assertThat(run.status()).isEqualTo(FAILED);
            assertThat(run.failures().get(0).message()).contains("the queue 'cut'");
            assertThat(run.step("load").counts().skipped()).isZero();
        }
    }

    @Test
    void partitionsMayNotShareAQueueUnasked() {
        Job shared = new JobBuilder("shared")
                .start(new StepBuilder("read")
                        .chunk(10)
                        .readerFrom(setup -> JmsReader.of(broker.url, "shared", String.class))
                        .writer(items -> {})
                        .partitions(Partitions.of(2))
                        .build())
                .build();
        try (JobTester jobs = JobTester.on(Database.SQLITE)) {
            assertThat(jobs.run(shared).failures().get(0).message()).contains("in-partitions=true");
        }
    }

    private static JobRequest reading(String queue) {
        return JobRequest.of("from-queue").with("name", queue).with("broker", broker.url);
    }

    private static List<String> letters(int count) {
        return IntStream.rangeClosed(1, count)
                .mapToObj(id -> "{\"id\":" + id + "}")
                .toList();
    }

    /** Also checks that each item has an id of its own. */
    private static List<String> bodies(String queue, int expected) throws JMSException {
        var bodies = new ArrayList<String>();
        var ids = new HashSet<String>();
        for (Message message : broker.drain(queue, expected)) {
            bodies.add(message.getBody(String.class));
            ids.add(message.getStringProperty(JmsWriter.ITEM_ID));
        }
        assertThat(ids).hasSameSizeAs(bodies);
        return bodies;
    }
}
