package io.nightshift.runtime.internal.jbatch;

import com.ibm.jbatch.container.context.impl.MetricImpl;
import com.ibm.jbatch.container.jobinstance.StepExecutionImpl;
import io.nightshift.persistence.internal.StoredStep;
import io.nightshift.persistence.internal.Tally;
import io.nightshift.runtime.internal.Engine;
import io.nightshift.runtime.internal.execution.Serializer;
import io.nightshift.runtime.internal.execution.StepContexts;
import jakarta.batch.runtime.Metric;
import jakarta.batch.runtime.StepExecution;
import java.io.Serializable;
import java.sql.Timestamp;
import org.jspecify.annotations.Nullable;

/** Step rows in the standard's terms. */
public final class StepExecutions {
    private StepExecutions() {}

    /** The standard counts a skipped write as one, however many items it held. */
    public static Metric[] metrics(Tally tally) {
        return new Metric[] {
            new MetricImpl(Metric.MetricType.READ_COUNT, tally.read()),
            new MetricImpl(Metric.MetricType.WRITE_COUNT, tally.written()),
            new MetricImpl(Metric.MetricType.COMMIT_COUNT, tally.commits()),
            new MetricImpl(Metric.MetricType.ROLLBACK_COUNT, tally.rollbacks()),
            new MetricImpl(Metric.MetricType.READ_SKIP_COUNT, tally.readSkips()),
            new MetricImpl(Metric.MetricType.PROCESS_SKIP_COUNT, tally.processSkips()),
            new MetricImpl(Metric.MetricType.FILTER_COUNT, tally.filtered()),
            new MetricImpl(
                    Metric.MetricType.WRITE_SKIP_COUNT, tally.skipEvents() - tally.readSkips() - tally.processSkips())
        };
    }

    static StepExecution of(StoredStep step, Tally tally) {
        Serializer serializer = Engine.current().serializer();
        var execution = new StepExecutionImpl(0, step.id()) {
            @Override
            public Metric[] getMetrics() {
                return metrics(tally);
            }

            @Override
            public @Nullable Serializable getPersistentUserData() {
                return serializer.read(step.progress().state().userData(), StepContexts.USER_DATA);
            }
        };
        execution.setStepName(step.key().name());
        execution.setBatchStatus(step.status());
        execution.setExitStatus(step.exitStatus());
        execution.setStartTime(Timestamp.from(step.startedAt()));
        execution.setEndTime(step.endedAt() == null ? null : Timestamp.from(step.endedAt()));
        return execution;
    }
}
