package io.nightshift.verification.server;

import static org.assertj.core.api.Assertions.assertThat;

import io.nightshift.explore.ExecutionSummary;
import io.nightshift.launch.JobLauncher;
import io.nightshift.launch.JobRequest;
import io.nightshift.launch.LaunchResult;
import io.nightshift.verification.server.ledger.Entry;
import io.nightshift.verification.server.stage.Sql;
import io.nightshift.verification.server.stage.Wars;
import jakarta.inject.Inject;
import java.io.File;
import java.sql.Connection;
import java.sql.Statement;
import java.util.Map;
import javax.sql.DataSource;
import org.assertj.core.api.Assertions;
import org.jboss.arquillian.container.test.api.Deployment;
import org.jboss.arquillian.junit5.ArquillianExtension;
import org.jboss.shrinkwrap.api.asset.StringAsset;
import org.jboss.shrinkwrap.api.spec.WebArchive;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** Runs inside the server, in an application that declares a persistence unit and produces no entity manager. */
@ExtendWith(ArquillianExtension.class)
public class DeclaredUnitIT {
    private static final String JOB = """
            <job id="copy-entries" xmlns="https://jakarta.ee/xml/ns/jakartaee" version="2.0">
              <step id="copy">
                <chunk item-count="2">
                  <reader ref="jpaReader">
                    <properties>
                      <property name="type" value="%s"/>
                      <property name="query" value="select e from Entry e where e.run = 'declared'"/>
                    </properties>
                  </reader>
                  <writer ref="jdbcWriter">
                    <properties>
                      <property name="sql" value="insert into entry (run, n) values ('declared-copy', :n)"/>
                    </properties>
                  </writer>
                </chunk>
              </step>
            </job>
            """.formatted(Entry.class.getName());

    @Inject
    JobLauncher launcher;

    @Inject
    DataSource ledger;

    @Deployment
    public static WebArchive declared() {
        return Wars.bare("declared", Map.of("jdbc/nightshift", "jdbc/ledger"), Assertions.class)
                .addClasses(Entry.class, Sql.class)
                .addAsResource(new File("src/test/ledger/META-INF/persistence.xml"), "META-INF/persistence.xml")
                .addAsResource(new StringAsset(JOB), "META-INF/batch-jobs/copy-entries.xml");
    }

    @Test
    void aJobUsesTheServersBeanForTheUnitOrSaysWhatToAdd() throws Exception {
        try (Connection connection = ledger.getConnection();
                Statement statement = connection.createStatement()) {
            statement.execute(
                    "insert into entry (id, run, n) select 'declared/' || n, 'declared', n from generate_series(1, 3) n");
        }

        ExecutionSummary execution = ((LaunchResult.Finished) launcher.run(JobRequest.of("copy-entries"))).execution();

        boolean wildFlyOfEe10 = System.getProperty("jboss.home.dir") != null;
        if (wildFlyOfEe10) {
            assertThat(execution.failures().getFirst().message()).contains("@Produces @PersistenceContext");
        } else {
            assertThat(execution.failures()).isEmpty();
            assertThat(new Sql(ledger::getConnection)
                            .column("select n from entry where run = 'declared-copy' order by n"))
                    .containsExactly("1", "2", "3");
        }
    }
}
