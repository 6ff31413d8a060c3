package io.nightshift.verification.server.ledger;

import jakarta.annotation.PostConstruct;
import jakarta.batch.operations.JobOperator;
import jakarta.batch.runtime.BatchRuntime;
import jakarta.ejb.Singleton;
import jakarta.ejb.Startup;
import java.util.Map;
import java.util.Properties;
import java.util.ServiceLoader;

/** Launches before the web application has started. The order of a WAR's jars decides which operator is found. */
@Singleton
@Startup
public class Opening {
    @PostConstruct
    void launch() {
        start(
                ServiceLoader.load(JobOperator.class).stream()
                        .filter(operator -> operator.type().getName().startsWith("com.ibm.jbatch."))
                        .findFirst()
                        .orElseThrow()
                        .get(),
                "opening-stock");
        start(BatchRuntime.getJobOperator(), "opening-found");
    }

    private static void start(JobOperator operator, String run) {
        var parameters = new Properties();
        parameters.putAll(Map.of("run", run, "by", "inject", "reader", Numbers.class.getName()));
        operator.start("load", parameters);
    }
}
