package io.nightshift.runtime.internal.artifact;

import io.nightshift.NightshiftException;
import io.nightshift.runtime.internal.execution.PartitionPlans;
import io.nightshift.runtime.internal.execution.StepRun;
import jakarta.batch.api.partition.PartitionMapper;
import jakarta.batch.api.partition.PartitionPlan;

/**
 * Answers a restart with the plan that the first attempt stored, unless the mapper overrides it.
 *
 * <p>One case keeps the standard's rule, the stored number of partitions with new properties: a plain batchlet, which
 * has no checkpoint that other bounds could spoil, whose mapper was deliberately given other properties.
 */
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
        original.setPartitionProperties(step.run().secrets().reveal(original.getPartitionProperties()));
        original.setThreads(fresh.getThreads() == fresh.getPartitions() ? 0 : fresh.getThreads());
        if (!PartitionPlans.hasSameMapper(stored, step.element())
                && step.run()
                        .engine()
                        .artifacts()
                        .isPlainBatchlet(step.run().admitted().definition(), step.element())) {
            original.setPartitionProperties(fresh.getPartitionProperties());
        }
        return original;
    }
}
