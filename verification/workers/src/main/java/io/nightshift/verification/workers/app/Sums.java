package io.nightshift.verification.workers.app;

import io.nightshift.context.StepScoped;
import io.nightshift.spi.StepServices;
import jakarta.batch.api.partition.AbstractPartitionReducer;
import jakarta.batch.api.partition.PartitionAnalyzer;
import jakarta.batch.api.partition.PartitionCollector;
import jakarta.batch.runtime.BatchStatus;
import jakarta.batch.runtime.context.JobContext;
import jakarta.batch.runtime.context.StepContext;
import jakarta.enterprise.context.Dependent;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import java.io.Serializable;
import java.util.Map;
import java.util.TreeMap;

/** A collector, an analyzer and a reducer. What they have heard becomes the step's exit status. */
public final class Sums {
    private Sums() {}

    /** A class of the application, which the analyzer's process must be able to read back. */
    record Part(long sum, long execution) implements Serializable {}

    /** Takes the sum of what was written since its last call. */
    @Named("sumCollector")
    @Dependent
    public static class Collector implements PartitionCollector {
        @Inject
        StepContext step;

        @Inject
        JobContext job;

        @Override
        public Serializable collectPartitionData() {
            long sum = step.getPersistentUserData() instanceof Long pending ? pending : 0;
            step.setPersistentUserData(0L);
            return new Part(sum, job.getExecutionId());
        }
    }

    /** Adds the sums up, and counts the partitions by how they ended. */
    @Named("sumAnalyzer")
    @StepScoped
    public static class Analyzer implements PartitionAnalyzer {
        private final Map<String, Integer> ends = new TreeMap<>();
        private long total;

        @Inject
        JobContext job;

        @Override
        public void analyzeCollectorData(Serializable data) {
            var part = (Part) data;
            if (part.execution() != job.getExecutionId()) {
                throw new IllegalStateException("The partition took itself for execution " + part.execution());
            }
            total += part.sum();
        }

        @Override
        public void analyzeStatus(BatchStatus status, String exitStatus) {
            ends.merge(status + "/" + exitStatus, 1, Integer::sum);
        }

        public String heard() {
            return "sum " + total + " " + ends;
        }
    }

    /** Reports. */
    @Named("sumReducer")
    @Dependent
    public static class Reducer extends AbstractPartitionReducer {
        @Inject
        Analyzer analyzer;

        @Override
        public void afterPartitionedStepCompletion(PartitionStatus status) {
            StepServices.current().setExitStatus(status + " " + analyzer.heard());
        }
    }
}
