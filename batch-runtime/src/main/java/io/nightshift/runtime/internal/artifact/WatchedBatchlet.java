package io.nightshift.runtime.internal.artifact;

import io.nightshift.runtime.internal.execution.Scope;
import io.nightshift.runtime.internal.execution.StepRun;
import jakarta.batch.api.Batchlet;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Runs a batchlet so that a stop reaches it, its failure is kept, and a transaction that it leaks fails the step. */
record WatchedBatchlet(StepRun step, Map<String, String> properties, Batchlet batchlet) implements Batchlet {
    @Override
    public @Nullable String process() throws Exception {
        Scope.current().use(properties);
        step.stopper().onStop(this::stop);
        try {
            // A stop that came before the line above has not been passed on.
            String exitStatus = step.run().stopper().isStopping() ? null : batchlet.process();
            if (step.transaction().rollBackLeak()) {
                throw new IllegalStateException("The batchlet left a transaction open");
            }
            return exitStatus;
        } catch (Exception | Error e) {
            step.blame().first(e);
            step.transaction().rollBackLeak();
            throw e;
        } finally {
            step.stopper().onStop(null);
        }
    }

    @Override
    public void stop() {
        Scope.current().use(properties);
        try {
            batchlet.stop();
        } catch (Exception e) {
            System.getLogger(WatchedBatchlet.class.getName())
                    .log(
                            System.Logger.Level.WARNING,
                            "The batchlet of step '" + step.key().name() + "' failed to stop",
                            e);
        }
    }
}
