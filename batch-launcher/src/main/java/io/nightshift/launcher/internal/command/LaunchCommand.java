package io.nightshift.launcher.internal.command;

import io.nightshift.InvalidRequestException;
import io.nightshift.NightshiftException;
import io.nightshift.explore.ExecutionSummary;
import io.nightshift.launch.JobRequest;
import io.nightshift.launch.Launch;
import io.nightshift.launch.LaunchResult;
import io.nightshift.launcher.internal.output.Progress;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** A command that runs a job to its end. A signal, whenever it comes, stops the job and not the process. */
abstract class LaunchCommand implements Action {
    abstract JobRequest request(Session session);

    /** The command that goes on from an unfinished execution, with more {@code name=value} words. */
    abstract String resumeCommand(Session session, long executionId, List<String> more);

    @Override
    public final int run(Session session) throws InterruptedException {
        JobRequest request = request(session);
        Launch launch = session.runtime().launcher().start(request);
        if (launch.executionId().isPresent()) {
            session.stopRequest.onSignal(() -> stop(launch, session));
        }
        LaunchResult result = await(launch, session);
        if (result instanceof LaunchResult.Finished finished) {
            ExecutionSummary execution = finished.execution();
            new ExecutionReport(session, execution)
                    .finished(more -> resumeCommand(session, execution.executionId(), more));
            return switch (execution.status()) {
                case COMPLETED -> Exit.OK;
                case STOPPED -> Exit.STOPPED;
                default -> Exit.FAILED;
            };
        }
        if (result instanceof LaunchResult.AlreadyComplete complete) {
            new ExecutionReport(session, complete.execution())
                    .withMessage(complete.message()
                            + " To do all its work once more, as a new instance, use 'run' with --next.");
            return Exit.ALREADY_COMPLETE;
        }
        if (result instanceof LaunchResult.AlreadyRunning running) {
            new ExecutionReport(session, running.execution()).withMessage(running.message());
            return Exit.ALREADY_RUNNING;
        }
        throw new InvalidRequestException(((LaunchResult.Refused) result).message());
    }

    private static void stop(Launch launch, Session session) {
        if (!launch.result().isDone()) {
            launch.stop();
            session.terminal.message("Stopping after the current chunk. Ctrl-C again ends the process at once.");
        }
    }

    private static LaunchResult await(Launch launch, Session session) throws InterruptedException {
        long start = System.nanoTime();
        try (var progress = new Progress(session.terminal)) {
            while (true) {
                try {
                    return launch.result().get(Progress.INTERVAL.toMillis(), TimeUnit.MILLISECONDS);
                } catch (TimeoutException stillRunning) {
                    progress.show(launch.progress(), Duration.ofNanos(System.nanoTime() - start));
                }
            }
        } catch (ExecutionException e) {
            throw e.getCause() instanceof RuntimeException cause
                    ? cause
                    : new NightshiftException("The launch broke off: " + e.getCause(), e);
        }
    }

    @Override
    public boolean runsJobs() {
        return true;
    }
}
