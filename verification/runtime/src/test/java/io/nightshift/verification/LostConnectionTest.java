package io.nightshift.verification;

import static org.assertj.core.api.Assertions.assertThat;

import io.nightshift.explore.ExecutionSummary;
import io.nightshift.explore.Failure;
import io.nightshift.launch.JobRequest;
import io.nightshift.launch.LaunchResult;
import io.nightshift.se.Nightshift;
import io.nightshift.spi.StepServices;
import io.nightshift.testkit.Database;
import io.nightshift.testkit.PostgresCluster;
import io.nightshift.verification.support.Rows;
import io.nightshift.verification.support.Xml;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.Statement;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;

/** PostgreSQL behind a proxy on loopback that can swallow the answer to a commit. */
class LostConnectionTest {
    @Test
    void aCommitWhoseAnswerWasLostIsSettledByTheCheckpoint() throws Exception {
        String direct = Database.POSTGRESQL.newUrl();
        int port = PostgresCluster.shared().port();
        try (var proxy = new DroppingProxy(port);
                Nightshift nightshift = Nightshift.builder()
                        .ignoreAmbientSettings()
                        .database(direct.replace(":" + port + "/", ":" + proxy.port() + "/") + "&sslmode=disable")
                        .start();
                Connection check = DriverManager.getConnection(direct);
                Statement sql = check.createStatement()) {
            sql.execute("create table target (id bigint)");
            var once = new AtomicBoolean();
            JobRequest request = JobRequest.of(Xml.chunk("item-count='10'", "", false)
                    .reading(100)
                    .shared("writer", Rows.plainWriter(item -> {
                        StepServices.current().stepContext().put("last", item);
                        if (item == 35 && !once.getAndSet(true)) {
                            proxy.dropNextCommitAnswer.set(true);
                        }
                    })));

            ExecutionSummary lost =
                    ((LaunchResult.Finished) nightshift.launcher().run(request)).execution();
            assertThat(lost.failures())
                    .singleElement()
                    .extracting(Failure::message)
                    .asString()
                    .contains("connection to the database was lost");
            assertThat(lost.step("load").counts().written()).isEqualTo(40);

            assertThat(((LaunchResult.Finished) nightshift.launcher().run(request))
                            .execution()
                            .step("load")
                            .counts()
                            .written())
                    .isEqualTo(60);
            ResultSet rows = sql.executeQuery("select count(*) || ' ' || count(distinct id) from target");
            rows.next();
            assertThat(rows.getString(1)).isEqualTo("100 100");
        }
    }

    private static final class DroppingProxy implements AutoCloseable {
        final AtomicBoolean dropNextCommitAnswer = new AtomicBoolean();
        private final ServerSocket server = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
        private final ExecutorService threads = Executors.newCachedThreadPool();

        DroppingProxy(int target) throws IOException {
            var _ = threads.submit(() -> {
                while (true) {
                    Socket client = server.accept();
                    var database = new Socket(InetAddress.getLoopbackAddress(), target);
                    threads.execute(() -> pump(client, database, false));
                    threads.execute(() -> pump(database, client, true));
                }
            });
        }

        int port() {
            return server.getLocalPort();
        }

        private void pump(Socket from, Socket to, boolean answers) {
            try (from;
                    to) {
                to.setTcpNoDelay(true);
                byte[] buffer = new byte[65536];
                boolean wroteRows = false;
                for (int length; (length = from.getInputStream().read(buffer)) > 0; ) {
                    String text = new String(buffer, 0, length, StandardCharsets.ISO_8859_1);
                    if (answers && wroteRows && text.contains("COMMIT") && dropNextCommitAnswer.getAndSet(false)) {
                        return;
                    }
                    wroteRows = !text.contains("COMMIT") && (wroteRows || text.contains("INSERT"));
                    to.getOutputStream().write(buffer, 0, length);
                }
            } catch (IOException closed) {
                // The other direction has ended.
            }
        }

        @Override
        public void close() throws IOException {
            server.close();
            threads.shutdownNow();
        }
    }
}
