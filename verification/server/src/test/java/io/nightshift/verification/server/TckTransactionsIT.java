package io.nightshift.verification.server;

import com.ibm.jbatch.tck.spi.JobExecutionWaiter;
import com.ibm.jbatch.tck.tests.ee.TransactionTests;
import ee.jakarta.tck.batch.util.Reporter;
import io.nightshift.verification.server.stage.Wars;
import java.util.Map;
import org.jboss.arquillian.container.test.api.Deployment;
import org.jboss.arquillian.junit5.ArquillianExtension;
import org.jboss.shrinkwrap.api.spec.WebArchive;
import org.junit.jupiter.api.extension.ExtendWith;

/** The TCK's nine tests that need a server, unchanged. Their artifacts look the data source up by themselves. */
@ExtendWith(ArquillianExtension.class)
public class TckTransactionsIT extends TransactionTests {
    @Deployment
    public static WebArchive tck() {
        return Wars.bare(
                "tck",
                Map.of("jdbc/nightshift", "jdbc/orderDB"),
                TransactionTests.class,
                JobExecutionWaiter.class,
                Reporter.class);
    }
}
