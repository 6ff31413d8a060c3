package io.nightshift.verification.support;

import io.nightshift.tasklet.RepeatStatus;
import io.nightshift.tasklet.StepContribution;
import io.nightshift.tasklet.Tasklet;
import jakarta.enterprise.context.Dependent;
import jakarta.inject.Named;

/** Fails if the parameter {@code fail} says so. */
@Named("maybe")
@Dependent
public class Maybe implements Tasklet {
    @Override
    public RepeatStatus execute(StepContribution step) {
        if (step.parameters().getBoolean("fail")) {
            throw new IllegalStateException("asked to fail");
        }
        return RepeatStatus.FINISHED;
    }
}
