package io.nightshift.runtime.internal.launch;

import io.nightshift.explore.ExecutionQuery;
import io.nightshift.explore.ExecutionSummary;
import io.nightshift.explore.JobExplorer;
import io.nightshift.explore.Reject;
import io.nightshift.persistence.internal.History;
import io.nightshift.runtime.internal.Engine;
import java.util.List;
import java.util.Optional;

/** The repository's history, after recovery has had its look. */
public record Explorer(Engine engine) implements JobExplorer {
    @Override
    public Optional<ExecutionSummary> execution(long executionId) {
        return recovered().execution(executionId);
    }

    @Override
    public List<ExecutionSummary> executions(ExecutionQuery query) {
        return recovered().executions(query);
    }

    @Override
    public List<Reject> rejects(long executionId, long afterId, int limit) {
        return engine.platform().repository().history().rejects(executionId, afterId, Math.max(0, limit));
    }

    @Override
    public long rejectCount(long executionId) {
        return engine.platform().repository().history().rejectCount(executionId);
    }

    private History recovered() {
        engine.running().recoverOthers();
        return engine.platform().repository().history();
    }
}
