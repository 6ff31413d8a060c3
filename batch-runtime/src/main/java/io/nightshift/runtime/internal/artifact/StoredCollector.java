package io.nightshift.runtime.internal.artifact;

import static java.util.Objects.requireNonNull;

import io.nightshift.NightshiftException;
import io.nightshift.runtime.internal.Faults;
import io.nightshift.runtime.internal.execution.StepRun;
import jakarta.batch.api.partition.PartitionCollector;
import jakarta.batch.runtime.BatchStatus;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * A collector on a worker. Its data is stored with the chunk, or with the batchlet's end. Were it collected after the
 * commit, a worker that died between the two would leave the analyzer short, in a step that goes on to complete.
 */
final class StoredCollector implements PartitionCollector {
    private final StepRun step;
    private final PartitionCollector collector;
    private final boolean chunks;

    StoredCollector(StepRun step, PartitionCollector collector) {
        this.step = step;
        this.collector = collector;
        this.chunks = step.element().child("chunk").isPresent();
        if (chunks) {
            step.beforeCheckpoint(this::collect);
        }
    }

    @Override
    public @Nullable Serializable collectPartitionData() {
        if (!chunks && !goesOnElsewhere()) {
            collect();
        }
        return null;
    }

    /** A batchlet that is handed back has not ended, as far as the analyzer is concerned. */
    private boolean goesOnElsewhere() {
        return step.stopper().closeToStops() == BatchStatus.STOPPING
                && requireNonNull(step.run().loan()).isHandingBack();
    }

    private void collect() {
        try {
            step.collected(collector.collectPartitionData());
        } catch (Exception e) {
            // Fatal, so that no skip or retry rule takes it for an item's fault.
            var failure = new NightshiftException(Faults.describe(e), e);
            step.blame().first(failure);
            throw failure;
        }
    }
}
