package io.nightshift.launcher.internal.command;

import io.nightshift.explore.ExecutionQuery;
import io.nightshift.explore.ExecutionSummary;
import io.nightshift.launcher.internal.output.Json;
import io.nightshift.launcher.internal.output.Listings;
import jakarta.batch.runtime.BatchStatus;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        description = "Lists executions, newest first.",
        footer = {"  nightshift executions", "  nightshift executions --job import-csv --status failed --limit 5"})
final class ExecutionsCommand implements Action {
    @Option(names = "--job", paramLabel = "JOB", description = "Only those of this job.")
    private @Nullable String job;

    @Option(names = "--status", paramLabel = "STATUS", description = "Only those in one of ${COMPLETION-CANDIDATES}.")
    private @Nullable BatchStatus status;

    @Option(names = "--limit", paramLabel = "N", description = "How many to list. Default: ${DEFAULT-VALUE}.")
    private int limit = 20;

    @Option(names = "--before", paramLabel = "EXECUTION", description = "Only those older than this one.")
    private long before = Long.MAX_VALUE;

    @Override
    public int run(Session session) {
        var query = new ExecutionQuery(job, status, before, Requests.pageSize(limit) + 1);
        List<ExecutionSummary> found =
                session.repositoryExists() ? session.runtime().explorer().executions(query) : List.of();
        List<ExecutionSummary> page = found.subList(0, Math.min(limit, found.size()));
        session.answer(
                () -> page.stream()
                        .map(execution -> Json.of(execution, session.options.verbose))
                        .toList(),
                () -> page.isEmpty()
                        ? "No executions found in " + session.database() + "."
                        : Listings.executions(page) + "\n\nDatabase: " + session.database());
        if (found.size() > limit) {
            session.terminal.message(
                    "For older ones, add --before " + page.get(limit - 1).executionId());
        }
        return Exit.OK;
    }
}
