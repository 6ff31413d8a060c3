package io.nightshift.job;

import io.nightshift.spi.JobProperties;

/** The options of a step that runs another job. That job gets only the parameters named here. */
public final class JobStepBuilder extends AbstractStepBuilder<JobStepBuilder> {

    private static final String JOB = "job";

    private Artifact launcher;

    JobStepBuilder(Owner owner, String jobName) {
        super(owner);
        launcher = Artifact.named(JobProperties.JOB_STEP).property(JOB, jobName);
    }

    /** Gives the other job a parameter with this value. */
    public JobStepBuilder parameter(String name, Object value) {
        launcher = launcher.property(checked(name), value);
        return this;
    }

    /** Gives the other job these parameters, with the values that they have in this job. */
    public JobStepBuilder passParameters(String... names) {
        for (String name : names) {
            launcher = launcher.propertyFromParameter(checked(name), name);
        }
        return this;
    }

    /** Gives the other job these parameters, with the values that the plan gives each partition. */
    public JobStepBuilder passPartitionProperties(String... names) {
        for (String name : names) {
            launcher = launcher.propertyFromPartition(checked(name), name);
        }
        return this;
    }

    @Override
    JobStepBuilder self() {
        return this;
    }

    @Override
    XmlElement work(boolean partitioned) {
        return launcher.toXml("batchlet", owner);
    }

    private String checked(String parameter) {
        owner.require(!parameter.equals(JOB), "a parameter named 'job' cannot be passed on. Rename it.");
        return parameter;
    }
}
