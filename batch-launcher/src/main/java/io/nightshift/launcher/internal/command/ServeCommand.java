package io.nightshift.launcher.internal.command;

import static java.util.Objects.requireNonNullElse;

import io.nightshift.InvalidRequestException;
import io.nightshift.NightshiftException;
import io.nightshift.console.Console;
import io.nightshift.console.Management;
import io.nightshift.launcher.internal.output.Json;
import io.nightshift.launcher.internal.output.Timetables;
import io.nightshift.launcher.internal.server.JmxServer;
import io.nightshift.launcher.internal.server.WebServer;
import io.nightshift.operations.ControlRoom;
import io.nightshift.operations.RemoteAccess;
import io.nightshift.operations.Schedule;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CountDownLatch;
import javax.management.JMException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        description = "Runs the schedules and triggers, and serves the console, REST and metrics on loopback.",
        footer = {
            "  nightshift serve",
            "  NIGHTSHIFT_TOKEN=file:/run/secrets/console nightshift serve --port 9000 --app jobs.jar"
        })
final class ServeCommand implements Action {
    @Option(
            names = "--port",
            paramLabel = "N",
            description = "The HTTP port; 0 takes a free one. Default: ${DEFAULT-VALUE}.")
    private int port = 8080;

    @Option(
            names = "--jmx-port",
            paramLabel = "N",
            description = "Also opens a JMX connector, whose password is the token.")
    private @Nullable Integer jmxPort;

    @Override
    public boolean runsJobs() {
        return true;
    }

    @Override
    public int run(Session session) throws IOException, InterruptedException {
        requirePort("--port", port);
        requirePort("--jmx-port", requireNonNullElse(jmxPort, 0));
        ControlRoom room = session.runtime().controlRoom();
        List<Schedule> schedules = room.scheduler().schedules();
        RemoteAccess access = room.remoteAccess();
        String token = Objects.requireNonNullElseGet(access.token(), ServeCommand::newToken);
        var stopped = new CountDownLatch(1);
        session.stopRequest.onSignal(stopped::countDown);
        try (var beans = new Management(room, ManagementFactory.getPlatformMBeanServer());
                var web = new WebServer(new Console(room, token, access.readToken()), port);
                var jmx = jmxPort == null ? null : new JmxServer(room, token, jmxPort)) {
            room.scheduler().start();
            announce(
                    session,
                    web.url(),
                    access.token() == null ? token : null,
                    jmx == null ? null : jmx.url(),
                    schedules);
            stopped.await();
        } catch (JMException e) {
            throw new NightshiftException("Cannot register the JMX beans: " + e, e);
        }
        session.terminal.message(
                "Stopping. Running jobs end after their current chunks; scheduled ones resume at the next start.");
        return Exit.OK;
    }

    private static void announce(
            Session session, String url, @Nullable String madeToken, @Nullable String jmx, List<Schedule> schedules) {
        session.answer(
                () -> new Json()
                        .with("url", url)
                        .with("token", madeToken)
                        .with("jmx", jmx)
                        .with("database", session.database()),
                () -> "Console:  " + url
                        + (madeToken == null
                                ? ""
                                : "\nToken:    " + madeToken
                                        + "  (made for this process; set NIGHTSHIFT_TOKEN for one that lasts)")
                        + (jmx == null ? "" : "\nJMX:      " + jmx)
                        + "\nDatabase: " + session.database() + "\n\n" + Timetables.schedules(schedules));
    }

    private static void requirePort(String option, int port) {
        if (port < 0 || port > 0xffff) {
            throw new InvalidRequestException(option + ": expected 0 to 65535, found " + port + ".");
        }
    }

    private static String newToken() {
        var bytes = new byte[24];
        new SecureRandom().nextBytes(bytes);
        return HexFormat.of().formatHex(bytes);
    }
}
