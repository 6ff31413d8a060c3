package io.nightshift.runtime.internal.execution;

import io.nightshift.explore.StepSummary;
import io.nightshift.persistence.internal.StepSummaries;
import io.nightshift.persistence.internal.StoredStep;
import io.nightshift.persistence.internal.Tally;
import jakarta.batch.runtime.BatchStatus;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentSkipListMap;

/** The rows of an execution's steps and partitions, as of their last commits. */
public final class RunSteps {
    private final Map<Long, StoredStep> steps = new ConcurrentSkipListMap<>();

    RunSteps() {}

    void record(StoredStep step) {
        steps.put(step.id(), step);
    }

    /** Records a row that may have a new id, because another worker has gone on with it. */
    void replace(StoredStep before, StoredStep now) {
        if (before.id() != now.id()) {
            steps.remove(before.id());
        }
        record(now);
    }

    /** Whether the attempt is this execution's own, left by an earlier worker. */
    public boolean hasBegun(StoredStep attempt) {
        return steps.containsKey(attempt.id());
    }

    public List<StepSummary> progress() {
        return StepSummaries.of(List.copyOf(steps.values()));
    }

    Tally tallyOf(StoredStep partitioned) {
        return StepSummaries.families(List.copyOf(steps.values())).stream()
                .filter(family -> family.step().id() == partitioned.id())
                .findFirst()
                .orElseThrow()
                .tally();
    }

    /** Does to these rows what the execution's end does to the stored ones. */
    void failOpen() {
        steps.replaceAll((id, step) -> step.endedAt() == null ? step.ended(BatchStatus.FAILED) : step);
    }
}
