package io.nightshift.verification.workers.app;

import io.nightshift.tasklet.RepeatStatus;
import io.nightshift.tasklet.StepContribution;
import io.nightshift.tasklet.Tasklet;
import jakarta.enterprise.context.Dependent;
import jakarta.inject.Named;

/** Tells, in its exit status, how many streams the job's context knows of, and in which process it runs. */
@Named("census")
@Dependent
public class Census implements Tasklet {
    @Override
    public RepeatStatus execute(StepContribution step) {
        step.setExitStatus(step.jobContext().toMap().size() + " streams in "
                + ProcessHandle.current().pid());
        return RepeatStatus.FINISHED;
    }
}
