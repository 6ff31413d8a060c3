package io.nightshift.launcher.internal.command;

import io.nightshift.NightshiftException;
import io.nightshift.launcher.internal.output.Json;
import io.nightshift.operations.Worker;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        description = "Runs the partitions and jobs that other processes send through the broker (NIGHTSHIFT_BROKER).",
        footer = {
            "  NIGHTSHIFT_BROKER=tcp://broker:61616 nightshift worker --db jdbc:postgresql://db/batch --app jobs.jar",
            "  nightshift worker --pool reports --partitions 8 --jobs 0"
        })
final class WorkerCommand implements Action {
    private static final int MOST_BY_DEFAULT = 16;

    @Option(names = "--pool", paramLabel = "NAME", description = "The pool to join. Default: ${DEFAULT-VALUE}.")
    private String pool = Worker.DEFAULT_POOL;

    @Option(
            names = "--partitions",
            paramLabel = "N",
            description = "Partitions at a time. Default: one for each processor, up to " + MOST_BY_DEFAULT + ".")
    private int partitions = Math.min(Runtime.getRuntime().availableProcessors(), MOST_BY_DEFAULT);

    @Option(names = "--jobs", paramLabel = "N", description = "Whole jobs at a time. Default: ${DEFAULT-VALUE}.")
    private int jobs = 2;

    @Override
    public boolean runsJobs() {
        return true;
    }

    @Override
    public int run(Session session) throws InterruptedException {
        var options = new Worker.Options(pool, partitions, jobs);
        try (Worker worker = session.runtime().startWorker(options)) {
            session.answer(
                    () -> new Json()
                            .with("pool", pool)
                            .with("partitions", partitions)
                            .with("jobs", jobs)
                            .with("database", session.database()),
                    () -> "Pool:       " + pool + "\nPartitions: " + partitions + "\nJobs:       " + jobs
                            + "\nDatabase:   " + session.database());
            CompletableFuture<Void> ended = worker.ended();
            session.stopRequest.onSignal(() -> ended.complete(null));
            ended.get();
            session.terminal.message("Leaving. Running work is handed back after its current chunk.");
        } catch (ExecutionException e) {
            throw e.getCause() instanceof RuntimeException cause
                    ? cause
                    : new NightshiftException("The worker broke off: " + e.getCause(), e);
        }
        return Exit.OK;
    }
}
