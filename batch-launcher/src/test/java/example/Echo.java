package example;

import io.nightshift.parameter.JobParameters;
import jakarta.batch.api.AbstractBatchlet;
import jakarta.batch.runtime.context.StepContext;
import jakarta.inject.Inject;
import java.util.logging.Logger;

/** Prints its parameters, logs, and fails if the parameter {@code fail} names its step. */
public class Echo extends AbstractBatchlet {
    @Inject
    JobParameters parameters;

    @Inject
    StepContext step;

    @Override
    public String process() {
        String name = step.getStepName();
        System.out.println("Step " + name + " begins");
        parameters.values().forEach((key, value) -> System.out.println(key + " is <" + value + ">"));
        if (parameters.has("log")) {
            Logger.getLogger("example").info("from the application");
            Logger.getLogger("io.nightshift.runtime").warning("from Nightshift");
            Logger.getLogger("org.hibernate.orm").severe("from a library");
        }
        if (parameters.has("farewell")) {
            Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println("Farewell")));
        }
        if (name.equals(parameters.values().get("fail"))) {
            throw new IllegalStateException("the ledger is closed");
        }
        return "COMPLETED";
    }
}
