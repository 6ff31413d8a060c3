package io.nightshift.runtime.internal.execution;

import io.nightshift.persistence.internal.StepKey;
import io.nightshift.persistence.internal.StoredStep;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** What earlier executions of the instance have left: each step's latest attempt, and the job's context. */
public final class EarlierWork {
    private final Map<StepKey, StoredStep> attempts = new ConcurrentHashMap<>();
    private final Map<String, byte[]> jobContext;

    EarlierWork(List<StoredStep> states, Map<String, byte[]> storedContext) {
        states.forEach(state -> attempts.put(state.key(), state));
        jobContext = new ConcurrentHashMap<>(storedContext);
    }

    public Optional<StoredStep> attempt(StepKey key) {
        return Optional.ofNullable(attempts.get(key));
    }

    List<StoredStep> partitions(String step) {
        return attempts.values().stream()
                .filter(attempt -> isPartitionOf(step, attempt.key()))
                .toList();
    }

    void forgetPartitions(String step) {
        attempts.keySet().removeIf(key -> isPartitionOf(step, key));
    }

    private static boolean isPartitionOf(String step, StepKey key) {
        return key.isPartition() && key.name().equals(step);
    }

    /** Takes up chunks that were committed to an extra data source, but not here, before the last process ended. */
    public void settleMarkers(JobRun run) throws SQLException {
        for (StoredStep attempt : List.copyOf(attempts.values())) {
            if (attempt.markerSource() != null && !attempt.isComplete()) {
                ExtraConnections.settle(run, attempt, attempt.markerSource()).ifPresent(commit -> {
                    JobContextView.apply(commit.jobContext(), jobContext);
                    attempts.put(attempt.key(), attempt.withProgress(commit.progress()));
                });
            }
        }
    }

    /** A copy of the job's context whose commits the execution's other threads will see. */
    JobContextView newContextView(Serializer serializer) {
        return new JobContextView(jobContext, serializer);
    }
}
