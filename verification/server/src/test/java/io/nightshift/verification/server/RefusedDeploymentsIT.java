package io.nightshift.verification.server;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.annotation.JsonIgnore;
import io.nightshift.verification.server.stage.Stage;
import io.nightshift.verification.server.stage.Wars;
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
    void anApplicationThatNeedsJacksonMustSaySo() {
        assertThat(refusal("jackson")).contains("resteasy.preferJacksonOverJsonB", "Account");
    }

    @Test
    void theServersOwnRuntimeCannotTakeOver() {
        assertThat(refusal("no-descriptor"))
                .contains("in place of Nightshift", Stage.PAYARA ? "<class-loader delegate=" : "<exclude-subsystems>");
    }

    @Test
    void theDataSourceMustBeNamed() {
        assertThat(refusal("no-data-source")).contains("There is no data source for jdbc/nightshift");
    }

    @Test
    void theDatabaseMustBePostgres() {
        assertThat(refusal("h2")).contains("leads to H2");
    }

    private String refusal(String name) {
        try {
            return Assertions.assertThrows(Exception.class, () -> deployer.deploy(name))
                    .toString();
        } finally {
            deployer.undeploy(name);
        }
    }
}
