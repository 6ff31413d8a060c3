package io.nightshift.verification.workers.app;

import io.nightshift.job.Job;
import io.nightshift.job.JobBuilder;
import io.nightshift.job.Partitions;
import io.nightshift.job.StepBuilder;
import io.nightshift.tasklet.RepeatStatus;
import jakarta.enterprise.context.Dependent;
import jakarta.enterprise.inject.Produces;

/** A job that is defined in Java, with a lambda that only its own class can supply. */
@Dependent
public class JavaJobs {
    @Produces
    Job whereabouts() {
        return new JobBuilder("whereabouts")
                .start(new StepBuilder("tell")
                        .tasklet(step -> {
                            step.setExitStatus(
                                    Long.toString(ProcessHandle.current().pid()));
                            return RepeatStatus.FINISHED;
                        })
                        .partitions(Partitions.of(3))
                        .build())
                .build();
    }
}
