package io.nightshift.verification.server.stage;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.nightshift.testkit.PostgresCluster;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import org.jboss.arquillian.container.spi.event.container.AfterUnDeploy;
import org.jboss.arquillian.core.api.annotation.Observes;
import org.jboss.arquillian.core.api.event.ManagerStarted;
import org.jboss.arquillian.core.spi.LoadableExtension;

/** Sets up the databases, users and ports of the one server, before Arquillian reads {@code arquillian.xml}. */
public final class Stage implements LoadableExtension {
    public static final boolean PAYARA = "payara".equals(System.getProperty("arquillian.launch"));

    /** Each user's one role, by name. */
    public static final Map<String, String> USERS =
            Map.of("operator", "nightshift-operator", "reader", "nightshift-reader", "customer", "customer");

    /** The data source that is set up wrongly. */
    public static final String WITHOUT_JTA = "autocommit";

    public static final String PASSWORD = UUID.randomUUID().toString();

    private static final Map<String, String> DATABASES = new TreeMap<>();

    @Override
    public void register(ExtensionBuilder builder) {
        builder.observer(Stage.class);
    }

    public void setUp(@Observes(precedence = 100) ManagerStarted event) throws Exception {
        for (String name : List.of("membership", "ledger", "orderDB", WITHOUT_JTA)) {
            String url = PostgresCluster.shared().newDatabase();
            DATABASES.put(name, url);
            try (InputStream script = Stage.class.getResourceAsStream("/" + name + ".sql")) {
                if (script != null) {
                    database(name).execute(new String(script.readAllBytes(), UTF_8));
                }
            }
        }
        try (var http = freePort();
                var https = freePort();
                var management = freePort()) {
            System.setProperty("stage.http", String.valueOf(http.getLocalPort()));
            System.setProperty("stage.https", String.valueOf(https.getLocalPort()));
            System.setProperty("stage.management", String.valueOf(management.getLocalPort()));
        }
        if (PAYARA) {
            Payara.configure(DATABASES);
        } else {
            WildFly.configure(DATABASES);
        }
    }

    /** Payara Micro has a process per deployment, and its adapter does not wait for one to end. */
    public void awaitExit(@Observes AfterUnDeploy event) throws Exception {
        if (PAYARA && server().isPresent()) {
            server().orElseThrow().onExit().get(3, TimeUnit.MINUTES);
        }
    }

    /** The server's process, which is a child of this one. */
    public static Optional<ProcessHandle> server() {
        return ProcessHandle.current()
                .descendants()
                .filter(child -> child.info().commandLine().orElse("").contains("-Dstage.http="))
                .findFirst();
    }

    /** The database behind the server's data source {@code jdbc/NAME}. */
    public static Sql database(String name) {
        return new Sql(() -> DriverManager.getConnection(url(name)));
    }

    public static String url(String name) {
        return DATABASES.get(name);
    }

    static Path jarOf(Class<?> type) {
        return Path.of(URI.create(
                type.getProtectionDomain().getCodeSource().getLocation().toString()));
    }

    /** Replaces text that must be there, so that another release of a server cannot slip past a setting. */
    static String replace(String text, String old, String replacement) {
        assertThat(text).contains(old);
        return text.replace(old, replacement);
    }

    private static ServerSocket freePort() throws IOException {
        return new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
    }
}
