package io.nightshift.verification.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.nightshift.verification.server.stage.Http;
import io.nightshift.verification.server.stage.Sql;
import io.nightshift.verification.server.stage.Stage;
import io.nightshift.verification.server.stage.Wars;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.awaitility.core.ConditionFactory;
import org.jboss.arquillian.container.test.api.Deployer;
import org.jboss.arquillian.container.test.api.Deployment;
import org.jboss.arquillian.junit5.ArquillianExtension;
import org.jboss.arquillian.test.api.ArquillianResource;
import org.jboss.shrinkwrap.api.spec.WebArchive;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** The example WAR as it is built, seen from outside: by HTTP, by the launcher and in the database. */
@ExtendWith(ArquillianExtension.class)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class ExampleIT {
    private static final String NAME = "membership";
    private static final String CONSOLE = "/membership/nightshift/";

    /** Makes every member who has not withdrawn due for a change, which then takes its time. */
    private static final String SLOW_CHANGES = """
            update member set status = 'ACTIVE', last_visit = '2020-01-01', version = 0 where status <> 'WITHDRAWN';
            create or replace function dawdle() returns trigger language plpgsql as 'begin perform pg_sleep(0.5); return new; end';
            create trigger slow before update on member for each row execute function dawdle()""";

    private final Sql sql = Stage.database(NAME);

    @ArquillianResource
    Deployer deployer;

    @TempDir
    Path folder;

    @Deployment(name = NAME, managed = false, testable = false)
    public static WebArchive example() {
        return Wars.example(NAME);
    }

    @Test
    @Order(1)
    void theWarLeavesTheServersPartsToTheServer() {
        assertThat(example().getContent().keySet())
                .map(path -> path.get())
                .anyMatch(path -> path.contains("batch-ee"))
                .noneMatch(path ->
                        path.matches(".*/(weld|narayana|agroal|hibernate|postgresql|sqlite|batch-se|jakarta).*"));
    }

    @Test
    @Order(2)
    void theNightsWorkRunsAsItDoesOutsideAServer() throws Exception {
        deployer.deploy(NAME);

        assertThat(ended(start("seed-members", "\"members\": 400"))).isEqualTo("COMPLETED");
        assertThat(ended(start("end-of-day", "\"date\": \"2026-01-31\""))).isEqualTo("COMPLETED");

        long changed = sql.number("select count(*) from member where version = 1");
        assertThat(changed).isPositive();
        assertThat(sql.number("select count(*) from outbox")).isEqualTo(changed);
        assertThat(sql.number("select count(*) from member_rank where tier is not null"))
                .isPositive();
    }

    @Test
    @Order(3)
    void theConsoleGoesByTheServersRoles() throws Exception {
        for (String route : List.of(
                "",
                "runs",
                "runs/1",
                "jobs",
                "jobs/end-of-day",
                "night",
                "schedules",
                "metrics",
                "assets/console.css",
                "api/jobs",
                "api/executions?since=2026-01-01T00:00:00Z",
                "api/executions/1/log",
                "api/firings",
                "api/purge?keep=1")) {
            assertThat(Http.get(CONSOLE + route).status()).as(route).isEqualTo(401);
            assertThat(Http.get(CONSOLE + route, as("customer")).status())
                    .as(route)
                    .isEqualTo(403);
            assertThat(Http.get(CONSOLE + route, as("reader")).status())
                    .as(route)
                    .isEqualTo(200);
        }
        assertThat(Http.get(CONSOLE + "health").status()).isEqualTo(200);
        assertThat(Http.get(CONSOLE + "jobs", as("reader")).body())
                .contains("Read-only", "import-csv", "customer-status", CONSOLE + "assets/console.css")
                .doesNotContain("Sign out");

        long before = sql.number("select count(*) from nightshift.batch_job_execution");
        String start = CONSOLE + "api/jobs/hello/executions";
        assertThat(Http.post(start, "{}").status()).isEqualTo(401);
        assertThat(Http.post(start, "{}", as("customer")).status()).isEqualTo(403);
        assertThat(Http.post(start, "{}", as("reader")).status()).isEqualTo(403);
        assertThat(Http.post(start, "{}", as("operator", "Origin", "http://elsewhere.example"))
                        .status())
                .isEqualTo(403);
        assertThat(Http.post(CONSOLE + "login", "token=", as("operator")).status())
                .isEqualTo(404);
        assertThat(Http.get(CONSOLE + "api/executions?jbo=hello", as("reader")).status())
                .isEqualTo(400);
        assertThat(sql.number("select count(*) from nightshift.batch_job_execution"))
                .isEqualTo(before);

        Http form = Http.post(
                CONSOLE + "jobs/hello/start",
                "",
                as("operator", "Origin", Http.origin(), "Content-Type", "application/x-www-form-urlencoded"));
        assertThat(form.status()).as(form.body()).isEqualTo(303);
        assertThat(ended(latest("hello"))).isEqualTo("COMPLETED");
    }

    @Test
    @Order(4)
    void theLauncherSeesAndStopsTheServersRun() throws Exception {
        sql.execute(SLOW_CHANGES);
        long id = startSlowly("2026-02-01");

        assertThat(launcher("show", id, "--json")).containsPattern("\"status\": ?\"STARTED\"");
        launcher("stop", id);

        assertThat(ended(id)).isEqualTo("STOPPED");
        finishExactly(id);
    }

    @Test
    @Order(5)
    void undeployingStopsAJobRestartablyAndLeavesNoThread() throws Exception {
        sql.execute(SLOW_CHANGES);
        long id = startSlowly("2026-02-02");
        assertThat(ourThreads()).isNotEmpty();

        deployer.undeploy(NAME);

        assertThat(status(id)).isEqualTo("STOPPED");
        patiently().untilAsserted(() -> assertThat(ourThreads()).isEmpty());
        deployer.deploy(NAME);
        finishExactly(id);
        deployer.undeploy(NAME);
    }

    private long startSlowly(String date) throws Exception {
        long id = start("customer-status", "\"date\": \"" + date + "\", \"chunk\": 2");
        patiently().until(() -> sql.number("select count(*) from member where version = 1") > 0);
        return id;
    }

    private void finishExactly(long stopped) throws Exception {
        assertThat(sql.number("select count(*) from member where version = 1"))
                .isEqualTo(sql.number(
                        "select write_count from nightshift.batch_step_execution where execution_id = " + stopped));
        assertThat(sql.number("select count(*) from member where status = 'ACTIVE'"))
                .isPositive();
        sql.execute("drop trigger slow on member");

        Http restart = Http.post(CONSOLE + "api/executions/" + stopped + "/restart", "{}", as("operator"));

        assertThat(restart.status()).as(restart.body()).isEqualTo(202);
        assertThat(ended(latest("customer-status"))).isEqualTo("COMPLETED");
        assertThat(sql.column("select distinct status || version from member where status <> 'WITHDRAWN'"))
                .containsExactly("DORMANT1");
    }

    private long start(String job, String parameters) throws Exception {
        Http answer = Http.post(
                CONSOLE + "api/jobs/" + job + "/executions", "{\"parameters\": {" + parameters + "}}", as("operator"));
        assertThat(answer.status()).as(answer.body()).isEqualTo(202);
        return latest(job);
    }

    private long latest(String job) throws Exception {
        return sql.number("select max(id) from nightshift.batch_job_execution where job_name = '" + job + "'");
    }

    /** The status, with the causes of a failure. */
    private String ended(long id) throws Exception {
        return patiently().until(() -> status(id), status -> !status.endsWith("ING") && !status.equals("STARTED"))
                + String.join("", sql.column("select ': ' || message from nightshift.batch_failure"));
    }

    private String status(long id) throws Exception {
        return sql.column("select status from nightshift.batch_job_execution where id = " + id)
                .get(0);
    }

    private String launcher(Object... arguments) throws Exception {
        String jar = Path.of("../../batch-launcher/target/nightshift.jar")
                .toAbsolutePath()
                .toString();
        return jdkTool(
                "java",
                Stream.concat(
                        Stream.of("-XX:TieredStopAtLevel=1", "-jar", jar, "--db", Stage.url(NAME)),
                        Stream.of(arguments)));
    }

    /** The server's threads that have Nightshift's name or run its code. None once Payara Micro has exited. */
    private List<String> ourThreads() throws Exception {
        Optional<ProcessHandle> server = Stage.server();
        if (server.isEmpty()) {
            assertThat(Stage.PAYARA).isTrue();
            return List.of();
        }
        return Stream.of(jdkTool("jcmd", Stream.of(server.get().pid(), "Thread.print"))
                        .split("\\R\\R", -1))
                .filter(thread -> thread.contains("nightshift") || thread.contains("com.ibm.jbatch"))
                .toList();
    }

    private String jdkTool(String name, Stream<?> arguments) throws Exception {
        Path output = folder.resolve("output.txt");
        Process process = new ProcessBuilder(
                        Stream.concat(Stream.of(Path.of(System.getProperty("java.home"), "bin", name)), arguments)
                                .map(Object::toString)
                                .toList())
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(output.toFile())
                .start();
        try {
            assertThat(process.waitFor(3, TimeUnit.MINUTES)).isTrue();
            return Files.readString(output);
        } finally {
            process.destroyForcibly();
        }
    }

    private static String[] as(String user, String... further) {
        String credentials = Base64.getEncoder().encodeToString((user + ":" + Stage.PASSWORD).getBytes(UTF_8));
        return Stream.concat(Stream.of("Authorization", "Basic " + credentials), Stream.of(further))
                .toArray(String[]::new);
    }

    private static ConditionFactory patiently() {
        return await().pollInSameThread().atMost(Duration.ofMinutes(2));
    }
}
