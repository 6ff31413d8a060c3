package io.nightshift.runtime.internal.artifact;

import static java.util.Objects.requireNonNull;

import io.nightshift.persistence.internal.StepState;
import io.nightshift.runtime.internal.execution.Serializer;
import io.nightshift.runtime.internal.execution.StepRun;
import io.nightshift.runtime.internal.execution.StepTransaction;
import io.nightshift.spi.JobProperties;
import io.nightshift.tasklet.RepeatStatus;
import io.nightshift.tasklet.Tasklet;
import jakarta.batch.api.AbstractBatchlet;
import java.io.Serializable;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Calls a tasklet, each time in a transaction that also commits whether it has finished. */
final class TaskletLoop extends AbstractBatchlet {
    private static final String WHAT = "the tasklet's position";
    private static final String FINISHED = "finished";
    private static final String EXIT_STATUS = "exitStatus";

    private final StepRun step;
    private final Tasklet tasklet;

    TaskletLoop(StepRun step, Tasklet tasklet) {
        this.step = step;
        this.tasklet = tasklet;
    }

    @Override
    public @Nullable String process() throws Exception {
        Serializer serializer = step.run().engine().serializer();
        StepTransaction transaction = step.transaction();
        transaction.setTransactionTimeout(step.element()
                .property(JobProperties.TRANSACTION_TIMEOUT)
                .map(Integer::parseInt)
                .orElse(0));
        Map<String, Serializable> position =
                serializer.readMap(step.row().progress().state().reader(), WHAT);
        while (!position.containsKey(FINISHED) && !step.run().stopper().isStopping()) {
            transaction.begin();
            try {
                if (requireNonNull(
                                tasklet.execute(step.services()),
                                "The tasklet returned null instead of FINISHED or CONTINUABLE")
                        == RepeatStatus.FINISHED) {
                    position.put(FINISHED, true);
                }
                position.compute(
                        EXIT_STATUS,
                        (key, earlier) -> step.standardContext().getExitStatus() == null
                                ? earlier
                                : step.standardContext().getExitStatus());
                transaction.checkpoint(new StepState(serializer.writeMap(position, WHAT), null, null, null, null));
                transaction.commit();
            } catch (Exception | Error e) {
                step.blame().first(e);
                step.standardContext().setExitStatus(null);
                transaction.rollback();
                throw e;
            }
        }
        return position.containsKey(FINISHED) ? (String) position.get(EXIT_STATUS) : null;
    }
}
