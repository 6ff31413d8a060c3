package io.nightshift.console.internal.pages;

import io.nightshift.console.internal.Executions;
import io.nightshift.explore.ExecutionQuery;
import io.nightshift.explore.ExecutionSummary;
import io.nightshift.explore.JobExplorer;
import java.time.Instant;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * The executions of a span of time, by job.
 *
 * @param complete false if there were too many, and the earliest are left out
 */
public record NightChart(Timeline timeline, Map<String, List<ExecutionSummary>> jobs, boolean complete) {
    private static final int MOST_EXECUTIONS = 500;

    static NightChart of(JobExplorer explorer, Instant from, Instant to) {
        List<ExecutionSummary> found = explorer.executions(ExecutionQuery.latest(MOST_EXECUTIONS)
                .where(new ExecutionQuery.Since(from))
                .where(new ExecutionQuery.Until(to)));
        List<ExecutionSummary> worked = found.stream()
                .filter(execution -> !Executions.isNoop(execution))
                .sorted(Comparator.comparing(ExecutionSummary::startedAt))
                .toList();
        return new NightChart(
                Timeline.around(worked, from, to),
                worked.stream()
                        .collect(Collectors.groupingBy(
                                ExecutionSummary::jobName, LinkedHashMap::new, Collectors.toList())),
                found.size() < MOST_EXECUTIONS);
    }
}
