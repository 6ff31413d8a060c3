package io.nightshift.console.internal.jmx;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.nightshift.console.ExecutionInfo;
import io.nightshift.console.OperationsMXBean;
import io.nightshift.console.internal.Arguments;
import io.nightshift.console.internal.Executions;
import io.nightshift.console.internal.RemoteControl;
import io.nightshift.operations.Firing;
import io.nightshift.operations.JobDescription;
import io.nightshift.operations.PurgeReport;
import io.nightshift.operations.PurgeRule;
import io.nightshift.operations.Retention;
import java.net.URLDecoder;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Passes each operation on to what REST and the pages use. */
public record OperationsBean(RemoteControl control) implements OperationsMXBean {
    @Override
    public List<String> getJobs() {
        return Beans.call(control.room().operations()::jobs).stream()
                .map(JobDescription::name)
                .toList();
    }

    @Override
    public String getDatabase() {
        return control.room().operations().database();
    }

    @Override
    public List<ExecutionInfo> getRunning() {
        return Beans.call(() -> Executions.running(control.room().explorer())).stream()
                .map(Beans::info)
                .toList();
    }

    @Override
    public long start(String job, String parameters, boolean next) {
        return Beans.call(() -> control.start(job, parse(parameters), next));
    }

    @Override
    public long restart(long executionId, String parameters, String fromStep) {
        return Beans.call(() -> control.restart(executionId, parse(parameters), fromStep));
    }

    @Override
    public void stop(long executionId) {
        Beans.run(() -> control.stop(executionId));
    }

    @Override
    public void abandon(long executionId) {
        Beans.run(() -> control.abandon(executionId));
    }

    @Override
    public ExecutionInfo execution(long executionId) {
        return Beans.info(Beans.call(() -> control.execution(executionId)));
    }

    @Override
    public long backfill(String schedule, String from, String to) {
        return Beans.call(() -> control.room()
                        .scheduler()
                        .backfill(schedule, Arguments.date("from", from), Arguments.date("to", to)))
                .stream()
                .filter(Firing::isOpen)
                .count();
    }

    @Override
    public PurgeReport purge(String olderThan, int keep, boolean preview) {
        Retention retention = control.room().retention();
        return Beans.call(() -> {
            PurgeRule rule =
                    retention.rule(null, Arguments.text("olderThan", olderThan).orElse(null), keep < 0 ? null : keep);
            return preview ? retention.preview(rule) : retention.purge(rule);
        });
    }

    private static Map<String, String> parse(@Nullable String parameters) {
        // A plus is left alone: a person types one in a time's offset, and a space as a space.
        return Arguments.assignments(
                Arrays.stream(requireNonNullElse(parameters, "").split("&", -1)),
                text -> URLDecoder.decode(text.replace("+", "%2B"), UTF_8));
    }
}
