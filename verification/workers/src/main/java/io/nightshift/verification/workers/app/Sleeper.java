package io.nightshift.verification.workers.app;

import io.nightshift.parameter.JobParameters;
import jakarta.batch.api.Batchlet;
import jakarta.batch.runtime.context.StepContext;
import jakarta.enterprise.context.Dependent;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import java.nio.file.Files;

/** A batchlet that waits while the file {@code slow} exists, heeds a stop only if it {@code wakes}, and leaves 7 for the collector. */
@Named("sleeper")
@Dependent
public class Sleeper implements Batchlet {
    @Inject
    JobParameters parameters;

    @Inject
    StepContext step;

    private volatile boolean woken;

    @Override
    public String process() throws InterruptedException {
        while (!woken && parameters.has("slow") && Files.exists(parameters.getPath("slow"))) {
            Thread.sleep(20);
        }
        step.setPersistentUserData(7L);
        return "RESTED";
    }

    @Override
    public void stop() {
        woken = parameters.has("wakes");
    }
}
