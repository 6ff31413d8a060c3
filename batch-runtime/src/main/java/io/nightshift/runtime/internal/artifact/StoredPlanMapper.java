package io.nightshift.runtime.internal.artifact;

import io.nightshift.NightshiftException;
import io.nightshift.runtime.internal.execution.PartitionPlans;
import io.nightshift.runtime.internal.execution.StepRun;
import jakarta.batch.api.partition.PartitionMapper;
import jakarta.batch.api.partition.PartitionPlan;

/** Answers a restart with the plan that the first attempt stored, unless the mapper overrides it. */
record StoredPlanMapper(StepRun step, PartitionMapper mapper) implements PartitionMapper {
    @Override
    public PartitionPlan mapPartitions() throws Exception {
        PartitionPlan fresh = mapper.mapPartitions();
        if (fresh == null || fresh.getPartitions() < 0 || fresh.getThreads() < 0) {
            var wrong = new NightshiftException("The partition mapper returned "
                    + (fresh == null ? "no plan" : "a negative number of partitions or threads") + ".");
            step.blame().first(wrong);
            throw wrong;
        }
        String stored = step.row().plan();
        if (stored == null || fresh.getPartitionsOverride()) {
            return fresh;
        }
        PartitionPlan original = PartitionPlans.read(stored);
        original.setThreads(fresh.getThreads() == fresh.getPartitions() ? 0 : fresh.getThreads());
        return original;
    }
}
