package io.nightshift.runtime.internal.operate;

import io.nightshift.InvalidRequestException;
import io.nightshift.explore.JobExplorer;
import io.nightshift.launch.JobLauncher;
import io.nightshift.operations.ControlRoom;
import io.nightshift.operations.JobOperations;
import io.nightshift.operations.Monitor;
import io.nightshift.operations.PurgeReport;
import io.nightshift.operations.PurgeRule;
import io.nightshift.operations.RemoteAccess;
import io.nightshift.operations.Retention;
import io.nightshift.operations.Scheduler;
import io.nightshift.persistence.internal.Repository;
import io.nightshift.runtime.internal.Engine;
import io.nightshift.runtime.internal.Settings;
import io.nightshift.spi.Durations;
import io.nightshift.spi.Names;
import java.time.Clock;
import org.jspecify.annotations.Nullable;

/** The engine as the API's {@code operations} package sees it. */
public record Controls(Engine engine) implements ControlRoom, Retention {
    @Override
    public JobLauncher launcher() {
        return engine.launcher();
    }

    @Override
    public JobExplorer explorer() {
        return engine.explorer();
    }

    @Override
    public JobOperations operations() {
        return engine.operations();
    }

    @Override
    public Monitor monitor() {
        return new RepositoryMonitor(engine);
    }

    @Override
    public Scheduler scheduler() {
        return engine.scheduler();
    }

    @Override
    public Retention retention() {
        return this;
    }

    @Override
    public RemoteAccess remoteAccess() {
        Settings settings = engine.platform().settings();
        return new RemoteAccess(
                settings.findSecret("token").orElse(null),
                settings.findSecret("read-token").orElse(null),
                settings.list("hosts"),
                settings.list("remote-jobs"));
    }

    @Override
    public Clock clock() {
        return engine.platform().clock().withZone(engine.platform().settings().zone());
    }

    @Override
    public PurgeReport preview(PurgeRule rule) {
        return apply(rule, false);
    }

    @Override
    public PurgeReport purge(PurgeRule rule) {
        return apply(rule, true);
    }

    @Override
    public PurgeRule rule(@Nullable String job, @Nullable String olderThan, @Nullable Integer keep) {
        try {
            return new PurgeRule(job, olderThan == null ? null : Durations.parse(olderThan), keep);
        } catch (IllegalArgumentException e) {
            throw new InvalidRequestException("The age to purge: " + e.getMessage() + ".", e);
        }
    }

    private PurgeReport apply(PurgeRule rule, boolean remove) {
        Repository repository = engine.platform().repository();
        String job = rule.job();
        if (job != null && repository.instances().ids(job, 0, 1).isEmpty()) {
            throw new InvalidRequestException("No job '" + job + "' has run in this database."
                    + Names.hint(job, repository.instances().newestByJob().values()));
        }
        return repository.operating().purges().apply(rule, clock().instant(), remove);
    }
}
