package io.nightshift.verification.serve;

import static io.nightshift.verification.serve.Served.json;
import static org.assertj.core.api.Assertions.assertThat;

import io.nightshift.launch.JobRequest;
import io.nightshift.launch.LaunchResult;
import io.nightshift.se.Nightshift;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import tools.jackson.databind.JsonNode;

@ExtendWith(Served.Resolver.class)
class RestIT {
    @Test
    void aRunIsStartedStoppedRestartedAndNotRunTwice(Served server) throws Exception {
        server.turnOn("hold");
        String request = "{'parameters': {'text': 'rest'}}";
        long first = json(202, server.post("/api/jobs/note/executions", request))
                .get("executionId")
                .asLong();
        json(409, server.post("/api/jobs/note/executions", request));
        json(409, server.post("/api/executions/" + first + "/abandon", ""));
        try (var elsewhere = Nightshift.builder()
                .ignoreAmbientSettings()
                .database(server.sql.url())
                .set("job.other.resources", "ledger")
                .beans(SampleJobs.class)
                .start()) {
            assertThat(((LaunchResult.AlreadyRunning) elsewhere.launcher().run(JobRequest.of("other"))).message())
                    .as("in another process")
                    .contains("resource 'ledger'");
        }

        json(202, server.post("/api/executions/" + first + "/stop", ""));
        assertThat(server.ended(first).get("status").asString()).isEqualTo("STOPPED");
        server.turnOff();
        long second = json(202, server.post("/api/executions/" + first + "/restart", ""))
                .get("executionId")
                .asLong();

        assertThat(server.ended(second).get("status").asString()).isEqualTo("COMPLETED");
        assertThat(json(409, server.post("/api/jobs/note/executions", request)).toString())
                .contains("already complete");
        assertThat(server.sql.count("done where item = 'rest'")).isEqualTo(1);
        assertThat(metric(server, "nightshift_job_last_success_timestamp_seconds{name=\"note\"}"))
                .isEqualTo(Instant.parse(server.ended(second).get("endedAt").asString())
                        .getEpochSecond());
        assertThat(metric(server, "nightshift_job_last_success_timestamp_seconds{name=\"tick\"}"))
                .isZero();
    }

    @Test
    void aBackfillIsQueuedAndListsArePaged(Served server) throws Exception {
        assertThat(json(
                                202,
                                server.post(
                                        "/api/schedules/yearly/backfill", "{'from': '1990-01-01', 'to': '1994-12-31'}"))
                        .get("items"))
                .hasSize(5);
        Night.until(() ->
                server.sql.count("batch_firing where state = 'ENDED' and due_at between '1989-12-01' and '1995-01-01'")
                        == 5);

        var pages = new ArrayList<List<String>>();
        for (String path = "/api/executions?job=daily&status=completed&parameter=text%3D199&limit=2"; path != null; ) {
            JsonNode page = json(200, server.get(path));
            pages.add(page.get("items").findValuesAsString("text").stream()
                    .map(date -> date.substring(2, 4))
                    .toList());
            path = page.get("next").isNull() ? null : page.get("next").asString();
        }

        assertThat(pages).containsExactly(List.of("94", "93"), List.of("92", "91"), List.of("90"));
    }

    @Test
    void aJobWhoseFileIsNotNamedAfterItsIdHasItsRunsOnItsPage(Served server) throws Exception {
        long id = server.start("month-end-v2", Map.of());
        assertThat(server.ended(id).get("status").asString()).isEqualTo("COMPLETED");

        for (String name : List.of("month-end-v2", "month-end")) {
            assertThat(server.get("/jobs/" + name).body())
                    .contains("runs/" + id + "\"", "runs?job=month-end\"", "<h1>month-end-v2</h1>");
        }
        assertThat(server.get("/jobs").body()).containsPattern("(?s)>month-end-v2<(?:(?!</tr>).)*\\d ?m?s</td>");
    }

    @Test
    void aQueryArgumentThatWouldBeIgnoredIsRefused(Served server) throws Exception {
        long id = server.start("daily", Map.of("text", "1888-01-01"));
        server.ended(id);

        assertThat(json(400, server.post("/api/purge?job=hello", "{'keep': 0}")).toString())
                .contains("no query argument 'job'", "JSON body");
        assertThat(json(400, server.get("/api/executions?jobb=daily")).toString())
                .contains("Did you mean 'job'?");
        json(200, server.get("/api/executions/" + id));
    }

    @Test
    void aPurgeDoesWhatItsPreviewSays(Served server) throws Exception {
        long id = server.start("hello", Map.of());
        server.ended(id);

        JsonNode preview = json(200, server.get("/api/purge?job=hello&keep=0"));

        assertThat(preview.get("executions").asInt()).isEqualTo(1);
        assertThat(json(200, server.post("/api/purge", "{'job': 'hello', 'keep': 0}")))
                .isEqualTo(preview);
        json(404, server.get("/api/executions/" + id));
    }

    @Test
    void theDescriptionNamesTheFieldsThatRepliesHave(Served server) throws Exception {
        JsonNode firing = json(
                        202,
                        server.post("/api/schedules/yearly/backfill", "{'from': '1980-01-01', 'to': '1980-01-01'}"))
                .at("/items/0");
        long id = json(
                        202,
                        server.post(
                                "/api/jobs/statements/executions",
                                "{'parameters': {'branch': 'Described', 'members': 36}, 'next': true}"))
                .get("executionId")
                .asLong();
        JsonNode execution = server.ended(id);
        JsonNode job = json(200, server.get("/api/jobs/statements"));
        JsonNode schemas = json(200, server.get("/api/openapi.json")).at("/components/schemas");

        Map.of(
                        "Firing",
                        firing,
                        "Execution",
                        execution,
                        "Step",
                        execution.at("/steps/1/partitions/0"),
                        "Job",
                        job,
                        "Parameter",
                        job.at("/parameters/0"),
                        "Reject",
                        json(200, server.get("/api/executions/" + id + "/rejects"))
                                .at("/items/0"),
                        "LogLine",
                        json(200, server.get("/api/executions/" + id + "/log")).at("/items/0"),
                        "Schedule",
                        json(200, server.get("/api/schedules")).at("/items/0"))
                .forEach((name, reply) -> assertThat(reply.propertyNames())
                        .as(name)
                        .containsExactlyInAnyOrderElementsOf(
                                schemas.at("/" + name + "/properties").propertyNames()));
    }

    @Test
    void badInputIsNamed(Served server) throws Exception {
        assertThat(json(400, server.post("/api/jobs/daily/executions", "{'next': true, 'next': false}"))
                        .toString())
                .contains("repeats a field");
        assertThat(json(400, server.get("/api/executions?status=lost")).toString())
                .contains("'status': expected one of");
        assertThat(json(400, server.get("/api/executions?since=yesterday")).toString())
                .contains("'since'");
        assertThat(json(400, server.get("/api/executions?limit=0")).toString()).contains("1 to 1000");
        assertThat(json(400, server.post("/api/jobs/daily/executions", "{'parameters': {'text': '31.1.2026'}}"))
                        .toString())
                .contains("expected a date");
        assertThat(json(400, server.post("/api/jobs/daily/executions", "{'parameter': {}}"))
                        .toString())
                .contains("Did you mean 'parameters'?");
        assertThat(json(400, server.post("/api/jobs/daily/executions", "{'parameters"))
                        .toString())
                .contains("not the JSON");
        assertThat(json(
                                400,
                                server.post(
                                        "/api/schedules/yearly/backfill", "{'from': '2999-01-01', 'to': '2999-12-31'}"))
                        .toString())
                .contains("only times that have passed");
        assertThat(json(400, server.post("/api/purge", "")).toString()).contains("needs an age");
        assertThat(json(404, server.get("/api/jobs/dayly")).toString()).contains("Did you mean 'daily'?");
    }

    private static long metric(Served server, String series) throws Exception {
        return server.get("/metrics")
                .body()
                .lines()
                .filter(line -> line.startsWith(series))
                .map(line -> Double.valueOf(line.substring(series.length())))
                .findFirst()
                .orElseThrow()
                .longValue();
    }
}
