package io.nightshift.verification.history;

import static org.assertj.core.api.Assertions.assertThat;

import io.nightshift.explore.ExecutionQuery;
import io.nightshift.explore.ExecutionSummary;
import io.nightshift.explore.JobExplorer;
import io.nightshift.launch.JobRequest;
import io.nightshift.launch.LaunchResult;
import io.nightshift.operations.PurgeRule;
import io.nightshift.se.Nightshift;
import jakarta.batch.runtime.BatchStatus;
import java.time.Duration;
import java.time.Instant;
import java.util.UUID;

/** What people and monitors do all day, none of which may slow down as the history grows. */
enum Use {
    LAUNCH,
    HUNDRED_COMMITS,
    FIRST_PAGE,
    PAGE_OF_A_BUSY_JOB,
    PAGE_OF_A_RARE_JOB,
    PAGE_OF_FAILED,
    PAGE_OF_ABANDONED,
    PAGE_OF_A_JOBS_STOPPED,
    RUNNING,
    UNFINISHED,
    ATTEMPTS_OF_AN_INSTANCE,
    LAST_HOUR,
    NIGHT_LAST_WEEK,
    STATISTICS,
    JOB_NAMES,
    RETENTION_WITH_NOTHING_DUE;

    static final int PAGE = 50;

    Object on(Nightshift nightshift) {
        JobExplorer explorer = nightshift.explorer();
        ExecutionQuery page = ExecutionQuery.latest(PAGE);
        return switch (this) {
            case LAUNCH -> run(nightshift, 0);
            case HUNDRED_COMMITS -> run(nightshift, 100);
            case FIRST_PAGE -> explorer.executions(page);
            case PAGE_OF_A_BUSY_JOB -> explorer.executions(page.ofJob(Seed.BUSY_JOB));
            case PAGE_OF_A_RARE_JOB -> explorer.executions(page.ofJob(Seed.RARE_JOB));
            case PAGE_OF_FAILED -> explorer.executions(page.withStatus(BatchStatus.FAILED));
            case PAGE_OF_ABANDONED -> explorer.executions(page.withStatus(BatchStatus.ABANDONED));
            case PAGE_OF_A_JOBS_STOPPED ->
                explorer.executions(page.ofJob(Seed.BUSY_JOB).withStatus(BatchStatus.STOPPED));
            case RUNNING -> explorer.executions(page.where(new ExecutionQuery.Running()));
            case UNFINISHED -> explorer.executions(page.where(new ExecutionQuery.Unfinished()));
            case ATTEMPTS_OF_AN_INSTANCE -> explorer.executions(page.where(new ExecutionQuery.OfInstance(49)));
            case LAST_HOUR -> explorer.executions(page.where(new ExecutionQuery.Since(hoursAgo(1))));
            case NIGHT_LAST_WEEK ->
                explorer.executions(page.where(new ExecutionQuery.Since(hoursAgo(170)))
                        .where(new ExecutionQuery.Until(hoursAgo(168))));
            case STATISTICS -> nightshift.controlRoom().monitor().statistics();
            case RETENTION_WITH_NOTHING_DUE ->
                nightshift.controlRoom().retention().preview(new PurgeRule(null, Duration.ofDays(3650), 10));
            case JOB_NAMES -> nightshift.operator().getJobNames();
        };
    }

    /** Runs a new instance of a job whose step commits that many chunks, and then finds its input exhausted. */
    static ExecutionSummary run(Nightshift nightshift, int chunks) {
        LaunchResult result = nightshift
                .launcher()
                .run(JobRequest.of(Seed.BUSY_JOB)
                        .with("name", UUID.randomUUID().toString())
                        .with("items", chunks * 10));
        ExecutionSummary execution = ((LaunchResult.Finished) result).execution();
        assertThat(execution.status()).isEqualTo(BatchStatus.COMPLETED);
        assertThat(execution.steps().get(0).counts().commits()).isEqualTo(chunks + 1);
        return execution;
    }

    private static Instant hoursAgo(int hours) {
        return Instant.now().minus(Duration.ofHours(hours));
    }
}
