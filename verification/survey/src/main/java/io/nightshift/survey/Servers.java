package io.nightshift.survey;

import io.nightshift.testkit.Programs;
import io.nightshift.verification.workers.BrokerMain;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** MongoDB and Artemis on free loopback ports, each started when its address is first asked for. */
final class Servers implements AutoCloseable {
    private final Path directory;
    private final List<Child> running = new ArrayList<>();
    private @Nullable String mongo;
    private @Nullable String broker;

    Servers(Path directory) {
        this.directory = directory;
    }

    String mongo() throws IOException {
        if (mongo == null) {
            int port = freePort();
            Path mongod = Programs.require("mongod", Path.of("/opt/nightshift-mongodb/bin"));
            start(
                    "Waiting for connections",
                    List.of(
                            mongod.toString(),
                            "--dbpath=.",
                            "--bind_ip=127.0.0.1",
                            "--port=" + port,
                            "--nounixsocket"));
            mongo = "mongodb://127.0.0.1:" + port + "/survey";
        }
        return mongo;
    }

    String broker() throws IOException {
        if (broker == null) {
            String url = "tcp://127.0.0.1:" + freePort();
            String java =
                    Path.of(System.getProperty("java.home"), "bin", "java").toString();
            start(
                    BrokerMain.READY,
                    List.of(java, "-cp", System.getProperty("java.class.path"), BrokerMain.class.getName(), url));
            broker = url;
        }
        return broker;
    }

    private void start(String ready, List<String> command) throws IOException {
        running.add(new Child(Files.createTempDirectory(directory, "server"), command));
        running.getLast().says(ready);
    }

    private static int freePort() throws IOException {
        try (var probe = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return probe.getLocalPort();
        }
    }

    @Override
    public void close() {
        running.forEach(Child::close);
    }
}
