package io.nightshift.verification.serve;

import static org.assertj.core.api.Assertions.assertThat;

import io.nightshift.testkit.Database;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** One {@code nightshift serve} on PostgreSQL, which the tests of its faces share. It ends with the test run. */
final class Served implements AutoCloseable {
    static final String TOKEN = "dummy-operator-token";
    static final String READ_TOKEN = "dummy-reader-token";
    static final String PASSWORD = "dummy-database-password";
    static final String SETTINGS = """
            time-zone = UTC
            hosts = batch.example.org
            remote-jobs = export-csv
            job.note.resources = ledger
            job.other.resources = ledger
            schedule.yearly.job = daily
            schedule.yearly.cron = 0 3 1 1 *
            schedule.yearly.parameter.text = ${date}
            """;

    final Sql sql = new Sql(Database.POSTGRESQL.newUrl() + "&password=" + PASSWORD);
    final Launched node;
    final URI url;
    private final HttpClient client =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    /** Gives a test the server as a parameter, with its switches off. */
    static final class Resolver implements ParameterResolver {
        @Override
        public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
            return parameter.getParameter().getType() == Served.class;
        }

        @Override
        public Served resolveParameter(ParameterContext parameter, ExtensionContext context) {
            Served served = context.getRoot()
                    .getStore(ExtensionContext.Namespace.GLOBAL)
                    .computeIfAbsent(Served.class);
            served.turnOff();
            return served;
        }
    }

    Served() throws IOException {
        sql.execute(SampleJobs.TABLES);
        Path folder = Files.createTempDirectory(Path.of("target"), "served");
        Files.writeString(folder.resolve("nightshift.properties"), SETTINGS);
        node = new Launched(
                folder,
                sql,
                Map.of("NIGHTSHIFT_TOKEN", TOKEN, "NIGHTSHIFT_READ_TOKEN", READ_TOKEN),
                "serve",
                "--port",
                "0",
                "--jmx-port",
                "0",
                "--json");
        url = URI.create(node.answer().get("url").asString());
    }

    HttpResponse<String> send(String method, String path, String body, String... headers)
            throws IOException, InterruptedException {
        var request =
                HttpRequest.newBuilder(url.resolve(path)).method(method, HttpRequest.BodyPublishers.ofString(body));
        return client.send(
                (headers.length == 0 ? request : request.headers(headers)).build(),
                HttpResponse.BodyHandlers.ofString());
    }

    HttpResponse<String> get(String path) throws IOException, InterruptedException {
        return send("GET", path, "", "Authorization", "Bearer " + READ_TOKEN);
    }

    /** Single quotes in the body stand for JSON's. */
    HttpResponse<String> post(String path, String body) throws IOException, InterruptedException {
        return send(
                "POST",
                path,
                body.replace('\'', '"'),
                "Authorization",
                "Bearer " + TOKEN,
                "Content-Type",
                "application/json");
    }

    static JsonNode json(int status, HttpResponse<String> response) {
        assertThat(response.statusCode()).as(response.body()).isEqualTo(status);
        return JsonMapper.shared().readTree(response.body());
    }

    long start(String job, Map<String, String> parameters) throws IOException, InterruptedException {
        return json(
                        202,
                        post(
                                "/api/jobs/" + job + "/executions",
                                JsonMapper.shared().writeValueAsString(Map.of("parameters", parameters))))
                .get("executionId")
                .asLong();
    }

    /** The execution, once it has ended. */
    JsonNode ended(long id) throws IOException, InterruptedException {
        Night.until(
                () -> !json(200, get("/api/executions/" + id)).get("endedAt").isNull());
        return json(200, get("/api/executions/" + id));
    }

    void turnOn(String name) {
        sql.execute("insert into switch values ('" + name + "')");
    }

    void turnOff() {
        sql.execute("delete from switch");
    }

    @Override
    public void close() {
        node.close();
    }
}
