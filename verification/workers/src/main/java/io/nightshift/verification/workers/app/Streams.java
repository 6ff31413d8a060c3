package io.nightshift.verification.workers.app;

import io.nightshift.parameter.JobParameters;
import jakarta.batch.api.partition.PartitionMapper;
import jakarta.batch.api.partition.PartitionPlan;
import jakarta.batch.api.partition.PartitionPlanImpl;
import jakarta.enterprise.context.Dependent;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import java.util.Arrays;
import java.util.Properties;

/** Plans one partition for each stream, and passes the parameter {@code key} on to each. */
@Named("streams")
@Dependent
public class Streams implements PartitionMapper {
    @Inject
    JobParameters parameters;

    @Override
    public PartitionPlan mapPartitions() {
        var properties = new Properties[(int) parameters.getLong("streams")];
        Arrays.setAll(properties, stream -> {
            var own = new Properties();
            own.setProperty("stream", Integer.toString(stream));
            own.setProperty("key", parameters.values().getOrDefault("key", ""));
            return own;
        });
        var plan = new PartitionPlanImpl();
        plan.setPartitions(properties.length);
        plan.setPartitionProperties(properties);
        return plan;
    }
}
