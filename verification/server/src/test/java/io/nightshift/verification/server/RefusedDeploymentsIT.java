package io.nightshift.verification.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.annotation.JsonIgnore;
import io.nightshift.verification.server.stage.Http;
import io.nightshift.verification.server.stage.Stage;
import io.nightshift.verification.server.stage.Wars;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.util.Map;
import org.jboss.arquillian.container.test.api.Deployer;
import org.jboss.arquillian.container.test.api.Deployment;
import org.jboss.arquillian.junit5.ArquillianExtension;
import org.jboss.arquillian.test.api.ArquillianResource;
import org.jboss.shrinkwrap.api.spec.WebArchive;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledIfSystemProperty;
import org.junit.jupiter.api.extension.ExtendWith;

/** A WAR that would run without the promises does not deploy, and is told what it lacks. */
@ExtendWith(ArquillianExtension.class)
class RefusedDeploymentsIT {
    @ArquillianResource
    Deployer deployer;

    @Deployment(name = "no-descriptor", managed = false, testable = false)
    public static WebArchive withoutDescriptor() {
        WebArchive war = Wars.bare("no-descriptor", Map.of("jdbc/nightshift", "jdbc/membership"));
        war.delete("WEB-INF/jboss-deployment-structure.xml");
        war.delete("WEB-INF/payara-web.xml");
        return war;
    }

    @Deployment(name = "no-data-source", managed = false, testable = false)
    public static WebArchive withoutDataSource() {
        return Wars.bare("no-data-source", Map.of());
    }

    @Deployment(name = "h2", managed = false, testable = false)
    public static WebArchive onTheServersOwnDatabase() {
        return Wars.bare(
                "h2", Map.of("jdbc/nightshift", Stage.PAYARA ? "jdbc/__default" : "jboss/datasources/ExampleDS"));
    }

    @Deployment(name = "jackson", managed = false, testable = false)
    public static WebArchive withJacksonAnnotations() {
        return Wars.bare("jackson", Map.of("jdbc/nightshift", "jdbc/membership"))
                .addClass(Account.class);
    }

    @Deployment(name = "no-jta", managed = false, testable = false)
    public static WebArchive withoutJta() {
        return Wars.bare("no-jta", Map.of("jdbc/nightshift", "jdbc/" + Stage.WITHOUT_JTA));
    }

    /** JSON Binding would give its password away. */
    public static class Account {
        @JsonIgnore
        public String password;
    }

    @Test
    @DisabledIfSystemProperty(
            named = "arquillian.launch",
            matches = "payara",
            disabledReason = "Only WildFly chooses a JSON provider by annotations")
    void anApplicationThatNeedsJacksonMustSaySo() throws IOException {
        assertThat(refusal("jackson")).contains("resteasy.preferJacksonOverJsonB", "Account");
    }

    @Test
    void theServersOwnRuntimeCannotTakeOver() throws IOException {
        assertThat(refusal("no-descriptor"))
                .contains(
                        "in place of Nightshift",
                        Stage.PAYARA ? "<class-loader delegate=" : "<exclude-subsystems>. Under <dependencies>");
    }

    @Test
    void theDataSourceMustBeNamed() throws IOException {
        assertThat(refusal("no-data-source")).contains("There is no data source for jdbc/nightshift");
    }

    @Test
    void theDatabaseMustBePostgres() throws IOException {
        assertThat(refusal("h2")).contains("leads to H2");
    }

    @Test
    void theDataSourceMustTakePartInTransactions() throws IOException {
        assertThat(refusal("no-jta")).contains("takes no part in JTA transactions");
    }

    private String refusal(String name) throws IOException {
        try {
            return Stage.PAYARA
                    ? logOfRefusal(name)
                    : Assertions.assertThrows(Exception.class, () -> deployer.deploy(name))
                            .toString();
        } finally {
            deployer.undeploy(name);
        }
    }

    /** Payara Micro comes up without the application, which its adapter counts as a success. */
    private String logOfRefusal(String name) throws IOException {
        PrintStream before = System.out;
        var log = new ByteArrayOutputStream();
        System.setOut(new PrintStream(log, true, UTF_8));
        try {
            deployer.deploy(name);
        } finally {
            System.setOut(before);
        }
        assertThat(Http.get("/" + name + "/nightshift/health").status()).isEqualTo(404);
        return log.toString(UTF_8);
    }
}
