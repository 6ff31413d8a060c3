package io.nightshift.benchmark.launches;

import io.nightshift.launch.JobLauncher;
import io.nightshift.launch.JobRequest;
import jakarta.batch.api.AbstractBatchlet;
import jakarta.batch.api.BatchProperty;
import jakarta.batch.runtime.context.JobContext;
import jakarta.enterprise.context.Dependent;
import jakarta.inject.Inject;
import jakarta.inject.Named;

/** Launches the job "greet" again and again, and waits for each. */
@Named
@Dependent
public class Launching extends AbstractBatchlet {
    @Inject
    JobLauncher launcher;

    @Inject
    JobContext job;

    @Inject
    @BatchProperty
    String count;

    @Override
    public String process() {
        for (int i = 0; i < Integer.parseInt(count); i++) {
            launcher.run(JobRequest.of("greet").with("number", job.getExecutionId() + "." + i));
        }
        return "COMPLETED";
    }
}
