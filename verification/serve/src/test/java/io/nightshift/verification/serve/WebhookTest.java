package io.nightshift.verification.serve;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import io.nightshift.launch.JobRequest;
import io.nightshift.operations.Firing;
import io.nightshift.testkit.Database;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class WebhookTest {
    private final List<JsonNode> accepted = new CopyOnWriteArrayList<>();
    private final AtomicInteger answer = new AtomicInteger(204);
    private HttpServer receiver;
    private String setting;

    @BeforeEach
    void listen() throws IOException {
        receiver = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        receiver.createContext("/hook", exchange -> {
            JsonNode body =
                    JsonMapper.shared().readTree(exchange.getRequestBody().readAllBytes());
            if (answer.get() == 204) {
                accepted.add(body);
            }
            exchange.sendResponseHeaders(answer.get(), -1);
            exchange.close();
        });
        receiver.start();
        setting = "webhook = http://127.0.0.1:" + receiver.getAddress().getPort() + "/hook\n";
    }

    @AfterEach
    void hangUp() {
        receiver.stop(0);
    }

    @ParameterizedTest
    @EnumSource
    void aFailureIsPostedOnceAndAgainUntilTheReceiverTakesIt(Database database) {
        try (Night night = new Night(database).boot(setting)) {
            night.settle();
            night.run(JobRequest.of("note"));
            night.turnOn("break");
            long failed = night.run(JobRequest.of("statements").with("branch", "\"Nord\\é\""))
                    .executionId();
            answer.set(503);
            night.settle();

            answer.set(204);
            night.boot(setting).settle();
            assertThat(accepted).as("before the retry is due").isEmpty();
            for (int hour = 0; hour < 2; hour++) {
                night.clock.advance(Duration.ofHours(1));
                night.settle();
            }

            assertThat(accepted).singleElement().satisfies(notice -> {
                assertThat(notice.get("event").asString()).isEqualTo("failed");
                assertThat(notice.get("executionId").asLong()).isEqualTo(failed);
                assertThat(notice.get("text").asString()).contains("The ledger of \"Nord\\é\" is locked");
            });
        }
    }

    @Test
    void aMissedDeadlineAndARefusedFiringArePosted() {
        try (Night night = new Night(Database.POSTGRESQL)
                .boot(
                        setting + ScheduleTest.schedule("s", "0 1 * * *", "deadline = 2h")
                                + "trigger.t.job = daily\ntrigger.t.sql-rows = select name from switch\ntrigger.t.parameter.text = ${column.name}")) {
            night.settleAt("2026-05-01T00:00:00Z");
            night.settleAt("2026-05-01T01:00:00Z");
            night.settleAt("2026-05-01T04:00:00Z");
            assertThat(accepted).isEmpty();

            night.turnOn("hold");
            for (String time : List.of("01:00:00", "02:59:59")) {
                night.clock.set("2026-05-02T" + time + "Z");
                night.scheduler().runOnce();
            }
            assertThat(accepted)
                    .singleElement()
                    .satisfies(
                            notice -> assertThat(notice.get("text").asString()).contains("expected a date"));

            for (String time : List.of("03:00:00", "04:00:00")) {
                night.clock.set("2026-05-02T" + time + "Z");
                night.scheduler().runOnce();
            }
            assertThat(accepted)
                    .extracting(notice -> notice.get("event").asString())
                    .containsExactly("refused", "deadline-missed");
            assertThat(night.firings("s")).extracting(Firing::late).containsExactly(false, true);
        }
    }
}
