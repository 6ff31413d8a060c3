package io.nightshift.verification.workers;

import static io.nightshift.verification.workers.Child.soon;
import static io.nightshift.verification.workers.Site.PARTITIONS;
import static io.nightshift.verification.workers.Site.end;
import static io.nightshift.verification.workers.Site.spread;
import static jakarta.batch.runtime.BatchStatus.COMPLETED;
import static jakarta.batch.runtime.BatchStatus.FAILED;
import static jakarta.batch.runtime.BatchStatus.STOPPED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.nightshift.explore.ExecutionSummary;
import io.nightshift.launch.Launch;
import io.nightshift.launch.LaunchResult;
import io.nightshift.operations.Worker;
import io.nightshift.se.Nightshift;
import io.nightshift.testkit.Database;
import jakarta.jms.Message;
import jakarta.jms.TextMessage;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What goes over the broker, and what happens when it goes wrong or nobody fit is there to take it. */
class MessagesIT extends OnItsOwnSite {
    static String partitionQueue(Site site) {
        return site.query("select 'nightshift.' || left(md5(uid || oid), 12) || '.default.partitions'"
                        + " from nightshift.batch_repository, pg_database where datname = current_database()")
                .get(0);
    }

    @Test
    void messagesAreJsonWithoutSecretsAndMayBeLostDoubledOrRubbish() throws Exception {
        Path key = Files.writeString(directory.resolve("key"), "open-sesame");
        try (Nightshift manager = site.manager(PARTITIONS, "true")) {
            Launch launch = manager.launcher().start(spread("calls").with("key", "file:" + key));
            String queue = partitionQueue(site);
            var bodies = new ArrayList<String>();
            for (Message message : broker.drain(queue, 4)) {
                bodies.add(((TextMessage) message).getText());
            }
            assertThat(bodies)
                    .hasSize(4)
                    .allMatch(
                            body -> body.matches(
                                    "\\{\"assignment\":\\d,\"execution\":1,\"job\":\"spread\",\"step\":\"load\",\"partition\":\\d}"));

            // Two calls are lost, and two arrive three times.
            broker.session(session -> session.createProducer()
                    .send(session.createQueue(queue), session.createObjectMessage(new ArrayList<>(List.of("x")))));
            broker.send(queue, List.of("not JSON", "[1]", "{\"assignment\":\"one\"}", "{\"assignment\":999}"));
            for (int copy = 0; copy < 3; copy++) {
                broker.send(queue, bodies.subList(0, 2));
            }
            Child worker = site.worker(3);

            assertThat(end(launch).status()).isEqualTo(COMPLETED);
            site.assertExact("calls", 4, 100);
            assertThat(site.query("select distinct attempt from nightshift.batch_assignment"))
                    .containsExactly("1");
            assertThat(worker.output().lines().filter(line -> line.contains("Dropped a message")))
                    .hasSize(4);
            assertThat(site.query("select distinct key = md5('open-sesame') from target"))
                    .containsExactly("t");
            assertThat(site.query("select row::text from nightshift.batch_assignment row"))
                    .noneMatch(row -> row.contains("open-sesame"));
        }
    }

    @Test
    void aSecretGivenAsAValueIsRefused() throws Exception {
        try (Nightshift manager = site.manager(PARTITIONS, "true")) {
            assertThat(manager.launcher()
                            .start(spread("secret").with("key", "open-sesame"))
                            .result()
                            .get())
                    .isInstanceOfSatisfying(
                            LaunchResult.Refused.class,
                            refused -> assertThat(refused.message())
                                    .contains("parameter 'key'", "env:VARIABLE")
                                    .doesNotContain("open-sesame"));
        }
    }

    @Test
    void withNoWorkerTheRunSaysSoAndCanBeStopped() throws Exception {
        try (Nightshift manager = site.manager(PARTITIONS, "nights")) {
            Launch launch = manager.launcher().start(spread("alone"));
            soon().until(() -> logged("Waiting for a worker: the pool 'nights' has none"));

            launch.stop();

            assertThat(end(launch).status()).isEqualTo(STOPPED);
            site.assertNothingIsOpen();
        }
    }

    @Test
    void aWorkerWithoutTheJobsClassesLeavesItToOneThatHasThem() throws Exception {
        site.bare(List.of(), "worker").says(Site.CONNECTED);
        try (Nightshift manager = site.manager(PARTITIONS, "true", "lease", "2s")) {
            ExecutionSummary failed = end(manager.launcher().start(spread("unfit")));

            assertThat(failed.status()).isEqualTo(FAILED);
            assertThat(failed.failures().get(0).message())
                    .contains("No worker of the pool 'default' can run it", "no artifact 'census'", "--app");
        }
        try (Nightshift manager = site.manager(PARTITIONS, "true")) {
            Launch launch = manager.launcher().start(spread("unfit"));
            soon().until(() -> site.number("select count(declined_by) from nightshift.batch_assignment") == 8);
            manager.startWorker(new Worker.Options(Worker.DEFAULT_POOL, 1, 0));

            assertThat(end(launch).status()).isEqualTo(COMPLETED);
            site.assertExact("unfit", 4, 100);
        }
    }

    @Test
    void aWrongPasswordEndsTheRunAndTheWorker() throws Exception {
        try (Nightshift manager = site.manager(PARTITIONS, "true", "broker.user", "u", "broker.password", "hunter22")) {
            ExecutionSummary run = end(manager.launcher().start(spread("locked out")));
            Worker worker = manager.startWorker(new Worker.Options(Worker.DEFAULT_POOL, 1, 0));

            assertThat(run.status()).isEqualTo(FAILED);
            assertThat(run.failures().get(0).message())
                    .contains(broker.url + " refuses", "broker.password")
                    .doesNotContain("hunter22");
            soon().until(() -> worker.ended().isDone());
            assertThatThrownBy(worker.ended()::join).hasMessageContaining("broker.password");
        }
    }

    @Test
    void sqliteIsRefusedAndAPlainRunLoadsNothingOfTheBroker() throws Exception {
        Path classes = directory.resolve("classes.log");
        site.environment.put("NIGHTSHIFT_DB", Database.SQLITE.newUrl());
        Child worker = site.worker(1);
        Child sent = site.launcher(List.of(PARTITIONS + "=true"), "run", "spread", "name=sqlite");
        site.environment.put("JAVA_TOOL_OPTIONS", "-Xlog:class+load:file=" + classes);
        Child plain = site.launcher(List.of(), "run", "rest");

        assertThat(worker.exits(2)).contains("Workers need a PostgreSQL repository");
        assertThat(sent.exits(2)).contains("Workers need a PostgreSQL repository");
        plain.exits(0);
        assertThat(Files.readAllLines(classes))
                .anyMatch(line -> line.contains("PartitionUnit"))
                .noneMatch(line -> line.matches(".* (org\\.apache\\.activemq|jakarta\\.jms|io\\.netty)\\..*"));
    }

    private boolean logged(String text) {
        return site.query("select message from nightshift.batch_log").stream().anyMatch(line -> line.contains(text));
    }
}
