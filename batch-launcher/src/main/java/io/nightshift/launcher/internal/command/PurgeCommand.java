package io.nightshift.launcher.internal.command;

import io.nightshift.InvalidRequestException;
import io.nightshift.launcher.internal.output.Json;
import io.nightshift.launcher.internal.output.Words;
import io.nightshift.operations.PurgeReport;
import io.nightshift.operations.PurgeRule;
import io.nightshift.operations.Retention;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        description = "Removes the history of completed and abandoned instances. They still do not run again.",
        footer = {"  nightshift purge --older-than 30d --dry-run", "  nightshift purge --job import-csv --keep 100"})
final class PurgeCommand implements Action {
    @Option(names = "--older-than", paramLabel = "AGE", description = "Only those that ended longer ago, such as 30d.")
    private @Nullable String olderThan;

    @Option(names = "--keep", paramLabel = "N", description = "Spares each job's N latest finished instances.")
    private @Nullable Integer keep;

    @Option(names = "--job", paramLabel = "JOB", description = "Only those of this job.")
    private @Nullable String job;

    @Option(
            names = {"--dry-run", "--preview"},
            description = "Only counts what would be removed.")
    private boolean dryRun;

    @Override
    public int run(Session session) {
        if (olderThan == null && keep == null) {
            throw new InvalidRequestException(
                    "Say what to purge: --older-than AGE, --keep N, or both. --dry-run shows what would go.");
        }
        Retention retention = session.runtime().controlRoom().retention();
        PurgeRule rule = retention.rule(job, olderThan, keep);
        PurgeReport report = !session.repositoryExists()
                ? PurgeReport.NOTHING
                : dryRun ? retention.preview(rule) : retention.purge(rule);
        session.answer(
                () -> new Json()
                        .with("dryRun", dryRun)
                        .with("instances", report.instances())
                        .with("executions", report.executions())
                        .with("steps", report.steps())
                        .with("rejects", report.rejects())
                        .with("logLines", report.logLines())
                        .with("database", session.database()),
                () -> (dryRun ? "Would remove" : "Removed") + " the history of "
                        + Words.count(report.instances(), "instance") + ": "
                        + Words.count(report.executions(), "execution") + ", "
                        + Words.count(report.steps(), "step") + ", " + Words.count(report.rejects(), "rejected item")
                        + " and " + Words.count(report.logLines(), "log line")
                        + ".\nDatabase: " + session.database());
        return Exit.OK;
    }
}
