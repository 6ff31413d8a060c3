package io.nightshift.runtime.internal.execution;

import io.nightshift.persistence.internal.AssignmentStore;
import io.nightshift.persistence.internal.StepKey;
import io.nightshift.persistence.internal.StoredStep;
import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Brings what workers have stored into the manager's run, as if its own threads had done the work. Not thread-safe. */
public final class Mirror {
    private final JobRun run;
    private final AssignmentStore store;
    private final @Nullable String step;
    private final Map<StepKey, StoredStep> shown = new HashMap<>();

    /** Follows the partitions of a step, or for null the whole job. */
    public Mirror(JobRun run, @Nullable String step) {
        this.run = run;
        this.store = run.repository().assignments();
        this.step = step;
    }

    public void counts(Collection<Integer> partitions) {
        for (StoredStep row : store.steps(run.executionId(), step, partitions)) {
            StoredStep before = shown.put(row.key(), row);
            run.steps()
                    .replace(
                            before != null
                                    ? before
                                    : run.earlier().attempt(row.key()).orElse(row),
                            row);
        }
    }

    public void jobContext() {
        run.earlier().reloadJobContext(() -> run.repository().peek(stored -> stored.jobContext(run.instanceId())));
    }

    public void failures() {
        store.failures(run.executionId()).stream()
                .filter(failure -> step == null
                        || (step.equals(failure.step()) && failure.partition() != null)
                        || (failure.step() == null))
                .forEach(run.failures()::stored);
    }

    /** The work failed only because a database went away. */
    public void crash() {
        run.failures().lostConnection();
    }

    /** Tells whoever watches the process, and the execution's log. Thread-safe. */
    public void warn(String message) {
        System.getLogger(Mirror.class.getName())
                .log(System.Logger.Level.WARNING, run.secrets().maskDiagnostic(message));
        run.log().add(Instant.now(), "WARNING", step, () -> message);
    }
}
