package io.nightshift.console.internal.jmx;

import io.nightshift.console.ExecutionInfo;
import io.nightshift.console.JobMXBean;
import io.nightshift.console.internal.Executions;
import io.nightshift.operations.ControlRoom;
import io.nightshift.operations.JobStatistics;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reads the repository for each attribute. */
public record JobBean(ControlRoom room, String job) implements JobMXBean {
    @Override
    public long getRunning() {
        return statistics().running();
    }

    @Override
    public long getFailed() {
        return statistics().failed();
    }

    @Override
    public @Nullable String getLastSuccess() {
        return Objects.toString(statistics().lastSuccess(), null);
    }

    @Override
    public @Nullable ExecutionInfo getLastExecution() {
        return Beans.call(() -> Executions.latest(room.explorer(), job))
                .map(Beans::info)
                .orElse(null);
    }

    private JobStatistics statistics() {
        return Beans.call(room.monitor()::statistics).stream()
                .filter(standing -> standing.job().equals(job))
                .findFirst()
                .orElseThrow();
    }
}
