package io.nightshift.runtime.internal.execution;

import com.ibm.jbatch.container.context.impl.StepContextImpl;
import io.nightshift.NightshiftException;
import io.nightshift.persistence.internal.Carried;
import io.nightshift.persistence.internal.StepKey;
import io.nightshift.persistence.internal.StepState;
import io.nightshift.persistence.internal.StepStore;
import io.nightshift.persistence.internal.StoredStep;
import io.nightshift.runtime.internal.definition.Element;
import io.nightshift.spi.JobProperties;
import java.util.Optional;

/** Decides where a new attempt at a step or partition begins, from those before it. */
public final class StepStart {
    private StepStart() {}

    /** Records a new attempt, which resumes the last one unless that completed. */
    static StepRun begin(Strand strand, StepContextImpl standard) {
        JobRun run = strand.run();
        StepKey key = strand.keyOf(standard.getStepName());
        Optional<StoredStep> last = run.earlier().attempt(key);
        Optional<StoredStep> resumed = last.filter(attempt -> !attempt.isComplete());
        String plan = resumed.map(StoredStep::plan).orElse(null);
        Carried earlier = plan != null && !key.isPartition()
                ? run.earlier().partitions(key.name()).stream()
                        .map(StoredStep::total)
                        .reduce(Carried.NONE, Carried::plus)
                : resumed.map(StoredStep::total).orElse(Carried.NONE);
        // The standard hands user data on even to a step that starts again after completing.
        StepState state = resumed.map(attempt -> attempt.progress().state())
                .orElse(StepState.EMPTY.withContexts(
                        last.map(attempt -> attempt.progress().state().userData())
                                .orElse(null),
                        null));
        var contexts = new StepContexts(
                standard, state, run.newContextView(), run.engine().serializer());
        var start = new StepStore.Start(key, last.map(StoredStep::startCount).orElse(0) + 1, earlier, state, plan);
        Optional<StoredStep> handedOver = resumed.filter(run.steps()::hasBegun);
        StoredStep row = run.patiently(() -> handedOver.isPresent()
                ? run.stepStore().carryOn(run.executionId(), key)
                : run.stepStore().begin(run.executionId(), start));
        run.steps().replace(handedOver.orElse(row), row);
        return new StepRun(
                strand,
                strand.partition() == null
                        ? run.stepElement(key.name())
                        : strand.partition().step(),
                standard,
                contexts,
                row,
                earlier);
    }

    /** A step that has committed anything keeps its shape on a restart, or its items would be read again. */
    public static boolean runsInPartitions(JobRun run, Element step) {
        Optional<StoredStep> resumed =
                run.earlier().attempt(new StepKey(step.id(), StepKey.WHOLE)).filter(attempt -> !attempt.isComplete());
        boolean planned = resumed.filter(attempt -> attempt.plan() != null).isPresent();
        if (!step.hasPartitions()) {
            if (planned
                    && run.earlier().partitions(step.id()).stream()
                            .anyMatch(partition -> partition.total().read() > 0)) {
                throw new NightshiftException(
                        "Step '" + step.id()
                                + "' has committed items in partitions, but the job no longer partitions it. Restore its <partition> element, then run it again.");
            }
            return false;
        }
        return planned
                || (resumed.filter(attempt -> attempt.total().read() > 0).isEmpty()
                        && step.property(JobProperties.PARTITIONS)
                                .filter("1"::equals)
                                .isEmpty());
    }
}
