package io.nightshift.runtime.internal.execution;

import io.nightshift.runtime.internal.Settings;
import java.time.Clock;
import java.util.SortedSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * What the settings hold a job to, whoever launches it.
 *
 * @param resources no two live executions share one
 */
public record Restrictions(
        SortedSet<String> resources, @Nullable Window window) {
    public static Restrictions of(Settings settings, String jobName) {
        String job = "job." + jobName;
        return new Restrictions(
                settings.list(job + ".resources"),
                settings.find(job + ".window", text -> Window.parse(text, settings.zone()))
                        .orElse(null));
    }

    /** For a job run as a step, which works within its parent's window and with its parent's resources. */
    public Restrictions within(Restrictions parent) {
        var all = new TreeSet<>(resources);
        all.addAll(parent.resources);
        return new Restrictions(all, null);
    }

    /** Whether the job may not run now. */
    public boolean isClosed(Clock clock) {
        return window != null && !window.isOpen(clock.instant());
    }
}
