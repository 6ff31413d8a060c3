package io.nightshift.jobs.internal;

import jakarta.batch.api.partition.PartitionPlan;
import jakarta.batch.api.partition.PartitionPlanImpl;
import java.util.List;
import java.util.Map;
import java.util.Properties;

/** Makes partition plans. */
public final class Plans {
    private Plans() {}

    public static PartitionPlan of(List<Map<String, String>> partitions, int threads) {
        var plan = new PartitionPlanImpl();
        plan.setPartitions(partitions.size());
        plan.setThreads(Math.min(threads, partitions.size()));
        plan.setPartitionProperties(partitions.stream()
                .map(values -> {
                    var properties = new Properties();
                    properties.putAll(values);
                    return properties;
                })
                .toArray(Properties[]::new));
        return plan;
    }
}
