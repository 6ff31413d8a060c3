package io.nightshift.operations;

/**
 * How much history a purge removes.
 *
 * @param instances those whose executions go
 */
public record PurgeReport(long instances, long executions, long steps, long rejects, long logLines) {
    public static final PurgeReport NOTHING = new PurgeReport(0, 0, 0, 0, 0);

    public PurgeReport plus(PurgeReport more) {
        return new PurgeReport(
                instances + more.instances,
                executions + more.executions,
                steps + more.steps,
                rejects + more.rejects,
                logLines + more.logLines);
    }
}
