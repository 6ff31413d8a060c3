package io.nightshift.verification.serve;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.nightshift.console.internal.Routes;
import io.nightshift.launch.JobRequest;
import io.nightshift.launch.LaunchResult;
import io.nightshift.se.Nightshift;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.lang.reflect.RecordComponent;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URLEncoder;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.glassfish.jersey.server.model.Resource;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

@ExtendWith(Served.Resolver.class)
class AccessIT {
    private static final String FORM = "application/x-www-form-urlencoded";
    private static final String START = "/api/jobs/daily/executions";

    /** Each as its method and path, taken from the application itself so that a new one cannot be overlooked. */
    private static final List<String> ROUTES = routes();

    private static List<String> routes() {
        return Stream.of(Routes.class.getRecordComponents())
                .map(RecordComponent::getType)
                .flatMap(part -> {
                    Resource resource = Resource.builder(part).build();
                    return Stream.concat(Stream.of(resource), resource.getChildResources().stream())
                            .flatMap(each -> routes(prefixOf(part), each));
                })
                .sorted()
                .toList();
    }

    private static String prefixOf(Class<?> part) {
        return Stream.of(Routes.class.getMethods())
                .filter(locator ->
                        locator.getReturnType() == part && locator.isAnnotationPresent(jakarta.ws.rs.Path.class))
                .map(locator -> locator.getAnnotation(jakarta.ws.rs.Path.class).value())
                .findFirst()
                .orElse("");
    }

    private static Stream<String> routes(String parent, Resource resource) {
        String path = ("/" + parent + "/" + Objects.toString(resource.getPath(), ""))
                .replaceAll("/+", "/")
                .replaceFirst("(.)/$", "$1");
        Stream<String> paths = path.contains("{action")
                ? Stream.of("stop", "restart", "abandon").map(action -> path.replaceFirst("\\{action.*", action))
                : Stream.of(path);
        return paths.flatMap(
                each -> resource.getResourceMethods().stream().map(method -> method.getHttpMethod() + " " + each));
    }

    private static int status(Served server, String route, String... headers) throws Exception {
        String[] parts = route.replace("{job}", "note")
                .replace("{schedule}", "yearly")
                .replace("{id}", "1")
                .split(" ", -1);
        var all = new ArrayList<>(List.of("Content-Type", FORM));
        all.addAll(List.of(headers));
        return server.send(parts[0], parts[1], "", all.toArray(String[]::new)).statusCode();
    }

    @Test
    void everyRouteButHealthIsRefusedWithoutAToken(Served server) throws Exception {
        assertThat(ROUTES)
                .hasSizeGreaterThan(30)
                .contains("GET /", "GET /metrics", "POST /runs/{id}/stop", "GET /health");
        for (String route : ROUTES) {
            int expected = route.equals("GET /health") ? 200 : 401;
            assertThat(status(server, route)).as(route).isEqualTo(expected);
            assertThat(status(
                            server,
                            route,
                            "Authorization",
                            "Bearer wrong",
                            "Cookie",
                            "nightshift" + server.url.getPort() + "=99999999999.00"))
                    .as(route)
                    .isEqualTo(expected);
        }
        assertThat(status(server, "GET /no/such/page")).isEqualTo(401);
    }

    @Test
    void theReadOnlyTokenReadsEveryRouteAndChangesNothing(Served server) throws Exception {
        server.ended(server.start("daily", Map.of("text", "2001-01-01")));
        for (String route : ROUTES) {
            int status = status(
                    server,
                    route.replace("GET /api/purge", "GET /api/purge?keep=1"),
                    "Authorization",
                    "Bearer " + Served.READ_TOKEN);
            assertThat(status)
                    .as(route)
                    .isEqualTo(
                            switch (route) {
                                case "POST /login" -> 401;
                                case "POST /logout" -> 303;
                                default -> route.startsWith("GET") ? 200 : 403;
                            });
        }
    }

    @Test
    void theOpenApiDescriptionHasEveryRestRoute(Served server) throws Exception {
        var described = new ArrayList<String>();
        Served.json(200, server.get("/api/openapi.json"))
                .get("paths")
                .properties()
                .forEach(path -> path.getValue()
                        .propertyNames()
                        .forEach(method -> described.add(method.toUpperCase(Locale.ROOT) + " /api" + path.getKey())));

        assertThat(described)
                .containsExactlyInAnyOrderElementsOf(ROUTES.stream()
                        .filter(route -> route.contains(" /api/"))
                        .toList());
    }

    @Test
    void aSessionChangesThingsOnlyFromTheConsolesOwnPages(Served server) throws Exception {
        HttpResponse<String> login =
                server.send("POST", "/login", "to=//elsewhere.example.org&token=" + Served.TOKEN, "Content-Type", FORM);
        String cookie = login.headers().firstValue("Set-Cookie").orElseThrow();
        assertThat(cookie).contains("HttpOnly", "SameSite=Strict").doesNotContain(Served.TOKEN);
        assertThat(login.headers().firstValue("Location")).contains("/");
        String session = cookie.substring(0, cookie.indexOf(';'));
        String body = "{\"parameters\": {\"text\": \"2002-02-02\"}}";

        assertThat(server.send("POST", START, body, "Cookie", session).statusCode())
                .isEqualTo(403);
        for (String origin : List.of("https://elsewhere.example.org", "http://127.0.0.1", "null")) {
            assertThat(server.send("POST", START, body, "Cookie", session, "Origin", origin)
                            .statusCode())
                    .as(origin)
                    .isEqualTo(403);
        }
        assertThat(server.send("POST", START, body, "Cookie", session, "Origin", "http://" + server.url.getAuthority())
                        .statusCode())
                .isEqualTo(202);
    }

    @Test
    void aForeignHostHeaderIsRefusedEvenWithTheToken(Served server) throws IOException {
        assertThat(statusLine(server, "elsewhere.example.org")).contains(" 403");
        assertThat(statusLine(server, "localhost.example.org:80")).contains(" 403");
        assertThat(statusLine(server, "batch.example.org")).contains(" 200");
    }

    /** Java's HTTP client sets the header itself. The connection goes to the test's server whatever the header says. */
    private static String statusLine(Served server, String host) throws IOException {
        try (var socket = new Socket(InetAddress.getLoopbackAddress(), server.url.getPort())) {
            socket.getOutputStream()
                    .write(("GET /api/jobs HTTP/1.1\r\nHost: " + host + "\r\nAuthorization: Bearer " + Served.TOKEN
                                    + "\r\n\r\n")
                            .getBytes(UTF_8));
            return new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8)).readLine();
        }
    }

    @Test
    void aLargeRequestIsRefused(Served server) throws Exception {
        assertThat(Served.json(413, server.post(START, "{'parameters': {'text': '" + "x".repeat(70_000) + "'}}"))
                        .toString())
                .contains("65536 bytes");
    }

    @Test
    void remoteCallersStartOnlyDeployedJobsAndReachNoFilesUnlessListed(Served server, @TempDir Path folder)
            throws Exception {
        Path xml = Files.writeString(folder.resolve("own.xml"), """
                <job id="own" xmlns="https://jakarta.ee/xml/ns/jakartaee" version="2.0">
                  <step id="greet"><batchlet ref="helloBatchlet"/><fail on="*"/></step>
                </job>""");
        long fromFile;
        try (var local = Nightshift.builder()
                .ignoreAmbientSettings()
                .database(server.sql.url())
                .start()) {
            fromFile = ((LaunchResult.Finished) local.launcher().run(JobRequest.ofFile(xml)))
                    .execution()
                    .executionId();
        }
        Served.json(404, server.post("/api/jobs/" + URLEncoder.encode(xml.toString(), UTF_8) + "/executions", ""));
        Served.json(400, server.post(START, "{'xml': '<job/>'}"));
        Served.json(403, server.post("/api/executions/" + fromFile + "/restart", ""));
        Served.json(403, server.post("/api/jobs/careless/executions", "{'parameters': {'key': 'file:" + xml + "'}}"));
        assertThat(Served.json(
                                403,
                                server.post(
                                        "/api/jobs/import-csv/executions",
                                        "{'parameters': {'input': '" + xml + "', 'table': 'done'}}"))
                        .toString())
                .contains("remote-jobs");

        server.ended(server.start(
                "export-csv", Map.of("output", folder.resolve("out.csv").toString(), "query", "select 1 as one")));
        assertThat(folder.resolve("out.csv")).content().isEqualTo("one\n1\n");
    }
}
