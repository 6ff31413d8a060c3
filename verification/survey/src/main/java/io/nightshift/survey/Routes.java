package io.nightshift.survey;

import static io.nightshift.survey.Trial.expect;
import static java.util.Objects.requireNonNull;

import io.nightshift.verification.history.Seed;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.jr.ob.JSON;

/** Times each REST route and console page of one {@code serve}. */
final class Routes {
    private static final HttpClient CLIENT =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private static final Pattern RUN = Pattern.compile("(?:executionId\":|/runs/)(\\d+)");

    private final History history;
    private final Trial trial;
    private final URI base;

    /** @param announcement what {@code serve --json} printed */
    Routes(History history, String announcement) {
        this.history = history;
        trial = history.trial();
        base = URI.create((String) field(announcement, "url"));
    }

    void timeReads() throws Exception {
        get("/health", "{");
        get("/metrics", "nightshift_job_failed_instances");
        get("/api/openapi.json", "/executions");
        get("/api/jobs", "import-csv");
        get("/api/jobs/import-csv", "skip-limit");
        get("/api/schedules", "yearly");
        get("/api/firings", "former");
        get("/api/firings?schedule=yearly", "hello");
        get("/api/firings?schedule=former", "former");
        get("/api/firings?state=SKIPPED", "[]");
        get("/api/purge?job=job-1&keep=10", "steps");
        get("/", "job-1");
        get("/night", "job-1");
        get("/jobs", "import-csv");
        get("/jobs/" + Seed.BUSY_JOB, "seconds");
        get("/schedules", "former");
        get("/assets/console.css", "color");
        get("/assets/console.js", "document");
        get("/night?date=EARLY", "job-1");
        for (String list : List.of("/api/executions", "/runs")) {
            search(list, 50);
            search(list + "?limit=1000", 1000);
            search(list + "?job=" + Seed.RARE_JOB, 1);
            search(list + "?status=FAILED", 50);
            search(list + "?job=" + Seed.RARE_JOB + "&status=FAILED", 0);
            search(list + "?instance=" + History.OLDEST, 1);
            search(list + "?parameter=value", 50);
            search(list + "?parameter=no-such-value", 0);
            search(list + "?until=EARLY", 50);
            search(list + "?since=EARLY", 50);
            get(list + "/" + History.OLDEST, "step-2");
            get(list + "/ID, N / 1000 partitions", list + "/" + history.partitioned(), "parts");
            get(list + "/ID, N / 1000 steps", list + "/" + history.lengthy(), "step-" + (trial.size / 1000 - 1));
            get(list + "/ID, N / 10 rejects", list + "/" + history.rejecting(), "bad.csv");
        }
        String rejecting = "/api/executions/" + history.rejecting();
        get("/api/executions/ID/rejects", rejecting + "/rejects", "1,x");
        get("/api/executions/ID/log", rejecting + "/log", "Seeded line");
    }

    void timeChanges() throws Exception {
        String job = Seed.BUSY_JOB;
        steer("/api/executions", "{}", post("/api/jobs/" + job + "/executions", start("by REST"), 202));
        steer("/runs", "", post("/jobs/" + job + "/start", "p.name=by+form", 303));
        post("/api/schedules/yearly/backfill", "{\"from\": \"2021-01-01\", \"to\": \"2021-12-31\"}", 202);
        post("/schedules/backfill", "schedule=yearly&from=2022-01-01&to=2022-12-31", 303);
        Child.await(() -> read("/api/firings?schedule=yearly&state=ENDED").split("COMPLETED", -1).length > 3);
        post("/login", "token=" + History.TOKEN, 303);
        post("/logout", "", 303);
    }

    void timePurge() throws Exception {
        String preview = "/api/purge?job=job-1&keep=10";
        long selected = number(read(preview), "steps");
        expect("a tenth is selected", true, selected > trial.size / 11);
        expect(
                "steps purged",
                selected,
                number(
                        post("/api/purge", "{\"job\": \"job-1\", \"keep\": 10}", 200)
                                .body(),
                        "steps"));
        expect("steps left to purge", 0L, number(read(preview), "steps"));
    }

    /** Starts an execution that runs until it is stopped. */
    long running(String name) throws Exception {
        return awaitStep(send("/api/jobs/" + Seed.BUSY_JOB + "/executions", start(name), 202));
    }

    static long number(String json, String field) {
        return ((Number) field(json, field)).longValue();
    }

    private static Object field(String json, String name) {
        return requireNonNull(JSON.std.mapFrom(json).get(name), name);
    }

    private void steer(String list, String body, HttpResponse<String> started) throws Exception {
        boolean rest = list.startsWith("/api");
        long first = awaitStep(started);
        post(list + "/" + first + "/stop", body, rest ? 202 : 303);
        await(first, "STOPPED");
        long second = awaitStep(post(list + "/" + first + "/restart", body, rest ? 202 : 303));
        send(list + "/" + second + "/stop", body, rest ? 202 : 303);
        await(second, "STOPPED");
        post(list + "/" + second + "/abandon", body, rest ? 200 : 303);
        await(second, "ABANDONED");
    }

    private static String start(String name) {
        return "{\"parameters\": {\"name\": \"" + name + "\"}}";
    }

    private long awaitStep(HttpResponse<String> started) {
        long id = Long.parseLong(
                started.headers().firstValue("Location").orElseThrow().replaceFirst(".*/", ""));
        Child.await(() -> !field(read("/api/executions/" + id), "steps").equals(List.of()));
        return id;
    }

    private void await(long id, String status) {
        Child.await(() -> field(read("/api/executions/" + id), "status").equals(status));
    }

    private void get(String path, String expected) throws Exception {
        get(path, path, expected);
    }

    private void get(String label, String path, String expected) throws Exception {
        History.holds(trial.timeMedian("`GET " + label + "`", () -> read(path)), expected);
    }

    private void search(String path, long runs) throws Exception {
        String answer = trial.timeMedian("`GET " + path + "`", () -> read(path));
        expect(
                "runs in " + path,
                runs,
                RUN.matcher(answer).results().map(id -> id.group(1)).distinct().count());
    }

    private HttpResponse<String> post(String path, String body, int status) throws Exception {
        return trial.time("`POST " + path.replaceAll("/\\d+", "/ID") + "`", () -> send(path, body, status));
    }

    private String read(String path) throws Exception {
        // The oldest execution began 2.5 N minutes ago, so this is a few days after it.
        LocalDate early = LocalDate.now(ZoneOffset.UTC).minusDays(trial.size / 600);
        return send(path.replace("EARLY", early.toString()), null, 200).body();
    }

    /** With a body, it is a POST. */
    private HttpResponse<String> send(String path, @Nullable String body, int status) throws Exception {
        HttpRequest.Builder request = HttpRequest.newBuilder(base.resolve(path))
                .timeout(Child.PATIENCE)
                .header("Authorization", "Bearer " + History.TOKEN);
        if (body != null) {
            request.POST(HttpRequest.BodyPublishers.ofString(body))
                    .header(
                            "Content-Type",
                            path.startsWith("/api") ? "application/json" : "application/x-www-form-urlencoded");
        }
        HttpResponse<String> response = CLIENT.send(request.build(), HttpResponse.BodyHandlers.ofString());
        if (response.statusCode() != status) {
            throw new AssertionError(path + " answered " + response.statusCode() + ": " + response.body());
        }
        return response;
    }
}
