package io.nightshift.console.internal.rest;

import io.nightshift.console.internal.Executions;
import io.nightshift.console.internal.pages.Renderer;
import io.nightshift.explore.Counts;
import io.nightshift.explore.ExecutionSummary;
import io.nightshift.explore.Failure;
import io.nightshift.explore.StepSummary;
import jakarta.batch.runtime.BatchStatus;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.core.UriInfo;
import java.net.URI;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An execution as REST gives it, with the names that the command line's JSON has. */
record ExecutionView(
        long executionId,
        long instanceId,
        String job,
        BatchStatus status,
        @Nullable String exitStatus,
        long millis,
        Instant startedAt,
        @Nullable Instant endedAt,
        String owner,
        Map<String, String> parameters,
        List<StepView> steps,
        List<Failure> failures) {
    record StepView(
            String name,
            @Nullable Integer partition,
            BatchStatus status,
            @Nullable String exitStatus,
            long read,
            long written,
            long filtered,
            long skipped,
            long commits,
            long rollbacks,
            long retries,
            long millis,
            @Nullable Double progress,
            StepSummary.Totals earlier,
            Map<String, Long> notes,
            List<StepView> partitions) {
        static StepView of(StepSummary step) {
            Counts counts = step.counts();
            return new StepView(
                    step.name(),
                    step.partition(),
                    step.status(),
                    step.exitStatus(),
                    counts.read(),
                    counts.written(),
                    counts.filtered(),
                    counts.skipped(),
                    counts.commits(),
                    counts.rollbacks(),
                    counts.retries(),
                    step.duration().toMillis(),
                    step.progress(),
                    step.earlier(),
                    step.notes(),
                    step.partitions().stream().map(StepView::of).toList());
        }
    }

    static ExecutionView of(ExecutionSummary execution) {
        return new ExecutionView(
                execution.executionId(),
                execution.instanceId(),
                execution.jobName(),
                execution.status(),
                execution.exitStatus(),
                execution.duration().toMillis(),
                execution.startedAt(),
                execution.endedAt(),
                execution.owner(),
                Executions.parameters(execution),
                execution.steps().stream().map(StepView::of).toList(),
                execution.failures());
    }

    /** The answer to a request that has set the execution going, or has asked it to stop. */
    static Response accepted(ExecutionSummary execution, UriInfo uri) {
        return Response.fromResponse(Json.answer(Response.Status.ACCEPTED, of(execution)))
                .location(URI.create(Renderer.base(uri) + "api/executions/" + execution.executionId()))
                .build();
    }
}
