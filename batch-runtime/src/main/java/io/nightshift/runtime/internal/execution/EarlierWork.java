package io.nightshift.runtime.internal.execution;

import io.nightshift.NightshiftException;
import io.nightshift.persistence.internal.StepKey;
import io.nightshift.persistence.internal.StoredStep;
import io.nightshift.runtime.internal.definition.Element;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;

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

    /** Refuses to pass over a completed step whose input has changed. A step that runs again checks its own. */
    public void requireSameInputs(JobRun run) {
        Set<String> passedOver = run.admitted()
                .job()
                .tree()
                .filter(step -> step.is("step") && isPassedOver(step) && !acceptsChangedInput(step))
                .map(Element::id)
                .collect(Collectors.toSet());
        if (passedOver.isEmpty()) {
            return;
        }
        run.engine()
                .platform()
                .repository()
                .instances()
                .inputs(run.instanceId())
                .forEach((input, step) -> {
                    if (passedOver.contains(step) && input.hasChanged()) {
                        throw new NightshiftException(input.file() + " has changed since step '" + step
                                + "' read it, and that step is complete, so the new content"
                                + " would not be read. To go on without it, restore the file or move it away. To read the whole file again, restart with --from "
                                + step + ".");
                    }
                });
    }

    private boolean isPassedOver(Element step) {
        return attempts.values().stream()
                        .anyMatch(attempt -> attempt.isComplete()
                                && !attempt.key().isPartition()
                                && attempt.key().name().equals(step.id()))
                && !Boolean.parseBoolean(step.text("allow-start-if-complete"));
    }

    private static boolean acceptsChangedInput(Element step) {
        return step.tree()
                .anyMatch(element -> element.property("accept-changed")
                        .filter(Boolean::parseBoolean)
                        .isPresent());
    }

    /** Takes up what workers have committed to the job's context. A key that a thread here changes meanwhile stays. */
    void reloadJobContext(Supplier<Map<String, byte[]>> read) {
        Map<String, byte[]> before = Map.copyOf(jobContext);
        var stored = new HashMap<>(read.get());
        before.forEach((key, old) -> {
            byte[] now = stored.remove(key);
            jobContext.computeIfPresent(key, (same, current) -> Arrays.equals(current, old) ? now : current);
        });
        stored.forEach(jobContext::putIfAbsent);
    }

    /** A copy of the job's context whose commits the execution's other threads will see. */
    JobContextView newContextView(Serializer serializer) {
        return new JobContextView(jobContext, serializer);
    }
}
