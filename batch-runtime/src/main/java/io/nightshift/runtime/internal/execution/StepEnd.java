package io.nightshift.runtime.internal.execution;

import io.nightshift.NightshiftException;
import io.nightshift.explore.Failure;
import io.nightshift.persistence.internal.StepProgress;
import io.nightshift.persistence.internal.StepState;
import io.nightshift.persistence.internal.StepStore;
import io.nightshift.runtime.internal.Faults;
import io.nightshift.spi.JobProperties;
import jakarta.batch.runtime.BatchStatus;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Settles the outcome of an attempt at a step or partition, and records it. */
final class StepEnd {
    private StepEnd() {}

    static void record(StepRun step, BatchStatus reached, String exitStatus) {
        JobRun run = step.run();
        Blame blame = step.blame();
        StepContexts contexts = step.contexts();
        Ledger ledger = step.ledger();
        step.stopper().ended(reached);
        BatchStatus status = reached;
        if (step.transaction().rollBackLeak()) {
            status = BatchStatus.FAILED;
        }
        if (run.stopper().abortReason() != null
                && status != BatchStatus.COMPLETED
                && (status == BatchStatus.STOPPED || !step.isPartitioned())) {
            status = BatchStatus.FAILED;
            blame.exactly(blame.cause(), run.stopper().abortReason());
        }
        StepState state = step.row().progress().state();
        Map<String, byte @Nullable []> jobChanges = Map.of();
        try {
            if (status == BatchStatus.COMPLETED) {
                step.element().property(JobProperties.PROMOTE).ifPresent(contexts::promote);
            }
            StepContexts.Snapshot snapshot = contexts.snapshot();
            state = state.withContexts(snapshot.userData(), snapshot.context());
            jobChanges = contexts.job().changes(snapshot.job());
        } catch (NightshiftException unserialisable) {
            blame.first(unserialisable);
            status = BatchStatus.FAILED;
        }
        step.lifetime().end();
        var progress = new StepProgress(
                ledger.withSetbacks(step.row().progress().tally()),
                state,
                step.row().progress().share(),
                ledger.notesAfter(step.row()));
        Failure cause = status == BatchStatus.FAILED ? failure(step) : null;
        if (cause != null
                && Optional.ofNullable(blame.cause())
                        .filter(Faults::isConnectionLoss)
                        .isPresent()) {
            run.failures().lostConnection();
        }
        Failure failure = cause == null ? null : run.secrets().mask(cause);
        var ending = new StepStore.Ending(
                status,
                exitStatus.equals(reached.name())
                        ? status.name()
                        : run.secrets().mask(exitStatus),
                progress,
                jobChanges,
                step.isPartitioned(),
                failure,
                ledger.collected());
        step.update(run.patiently(
                () -> run.stepStore().end(run.executionId(), step.row().id(), ending)));
        contexts.job().committed(jobChanges);
        if (failure != null) {
            run.failures().stored(failure);
        }
        step.transaction().stepEnded();
        if (status == BatchStatus.FAILED && reached == BatchStatus.COMPLETED) {
            // JBatch has already decided to go on to the next step.
            step.strand().standardContext().setBatchStatus(BatchStatus.FAILED);
        }
    }

    private static @Nullable Failure failure(StepRun step) {
        Blame blame = step.blame();
        Optional<Failure> own = blame.failure(step.key());
        if (step.isPartitioned() && step.run().failures().anyIn(step.key().name()) && blame.cause() == null) {
            return null;
        }
        return own.orElseGet(() -> new Failure(
                step.key().name(),
                step.key().partitionOrNull(),
                "JBatch failed the step without an exception from its artifacts. Its log, com.ibm.jbatch, has the reason.",
                null));
    }
}
