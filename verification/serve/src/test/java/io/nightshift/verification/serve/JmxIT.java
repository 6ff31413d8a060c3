package io.nightshift.verification.serve;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.nightshift.console.OperationsMXBean;
import java.io.IOException;
import java.net.http.HttpResponse;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import javax.management.JMException;
import javax.management.JMX;
import javax.management.MBeanAttributeInfo;
import javax.management.MBeanServerConnection;
import javax.management.ObjectName;
import javax.management.openmbean.CompositeData;
import javax.management.remote.JMXConnector;
import javax.management.remote.JMXConnectorFactory;
import javax.management.remote.JMXServiceURL;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(Served.Resolver.class)
class JmxIT {
    private static final String KEY = "k-dummy-c41d77";

    @SuppressWarnings("BanJNDI") // The address is that of the test's own server.
    private static JMXConnector connect(Served server, String password) throws IOException {
        return JMXConnectorFactory.connect(
                new JMXServiceURL(server.node.answer().get("jmx").asString()),
                Map.of(JMXConnector.CREDENTIALS, new String[] {"operator", password}));
    }

    private static OperationsMXBean operations(MBeanServerConnection connection) throws JMException {
        return JMX.newMXBeanProxy(connection, new ObjectName("io.nightshift:type=Operations"), OperationsMXBean.class);
    }

    @Test
    void aClientStartsAndStopsAJob(Served server) throws Exception {
        server.turnOn("hold");
        try (JMXConnector client = connect(server, Served.TOKEN)) {
            MBeanServerConnection connection = client.getMBeanServerConnection();
            OperationsMXBean operations = operations(connection);
            var job = new ObjectName("io.nightshift:type=Job,name=\"other\"");

            long id = operations.start("other", "text=a%26b +1", false);
            assertThat(connection.getAttribute(job, "Running")).isEqualTo(1L);
            operations.stop(id);

            Night.until(() -> operations.execution(id).status().equals("STOPPED"));
            assertThat(operations.execution(id).parameters()).containsEntry("text", "a&b +1");
            assertThat(((CompositeData) connection.getAttribute(job, "LastExecution")).get("executionId"))
                    .isEqualTo(id);
            operations.abandon(id);
            assertThatThrownBy(() -> operations.start("file", "text=x", false))
                    .isInstanceOf(IllegalStateException.class)
                    .hasMessageContaining("remote-jobs");
            assertThatThrownBy(() -> connection.createMBean("javax.management.timer.Timer", new ObjectName("a:b=c")))
                    .isInstanceOf(SecurityException.class);
        }
    }

    @Test
    void theConnectorTakesOnlyTheFullToken(Served server) {
        assertThatThrownBy(() -> connect(server, Served.READ_TOKEN)).isInstanceOf(SecurityException.class);
    }

    @Test
    void noFaceShowsASecretOrTheDatabasesPassword(Served server) throws Exception {
        server.turnOn("break");
        long id = server.start("careless", Map.of("key", KEY));
        server.ended(id);
        var shown = new StringBuilder(server.node.output() + server.sql.repository());
        for (String path : List.of(
                "/",
                "/runs",
                "/runs/" + id,
                "/jobs/careless",
                "/night",
                "/metrics",
                "/api/jobs",
                "/api/executions",
                "/api/executions/" + id + "/rejects",
                "/api/executions/" + id + "/log")) {
            HttpResponse<String> response = server.get(path);
            assertThat(response.statusCode()).as(path).isEqualTo(200);
            shown.append(response.body());
        }
        try (JMXConnector client = connect(server, Served.TOKEN)) {
            MBeanServerConnection connection = client.getMBeanServerConnection();
            var attributes = new StringBuilder();
            for (ObjectName bean : connection.queryNames(new ObjectName("io.nightshift:*"), null)) {
                for (MBeanAttributeInfo attribute :
                        connection.getMBeanInfo(bean).getAttributes()) {
                    attributes.append(
                            Arrays.deepToString(new Object[] {connection.getAttribute(bean, attribute.getName())}));
                }
            }
            assertThat(attributes).contains("Refused: ***", "jdbc:postgresql:");
            shown.append(attributes);
        }

        assertThat(server.node.output()).contains("Calling with ***");
        assertThat(shown).doesNotContain(KEY, Served.PASSWORD, Served.TOKEN);
    }
}
