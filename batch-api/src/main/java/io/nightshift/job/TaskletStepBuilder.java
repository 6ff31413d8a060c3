package io.nightshift.job;

/** The options of a step that runs a tasklet or a batchlet. */
public final class TaskletStepBuilder extends AbstractStepBuilder<TaskletStepBuilder> {

    private final Artifact tasklet;

    TaskletStepBuilder(Owner owner, Artifact tasklet) {
        super(owner);
        this.tasklet = tasklet;
    }

    @Override
    TaskletStepBuilder self() {
        return this;
    }

    @Override
    XmlElement work(boolean partitioned) {
        return tasklet.toXml("batchlet", owner, "tasklet");
    }
}
