package io.nightshift.benchmark.launches;

import io.nightshift.tasklet.RepeatStatus;
import io.nightshift.tasklet.StepContribution;
import io.nightshift.tasklet.Tasklet;
import jakarta.enterprise.context.Dependent;
import jakarta.inject.Named;

@Named
@Dependent
public class Greeting implements Tasklet {
    @Override
    public RepeatStatus execute(StepContribution step) {
        System.out.println("Hello");
        return RepeatStatus.FINISHED;
    }
}
