package io.nightshift.launcher.internal.command;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** A signal to end the process, kept until the command is ready to act on it. Thread-safe. */
public final class StopRequest {
    private static final int SIGINT = 2;
    private static final int KILLED_BY = 128;

    private final CompletableFuture<Integer> signal = new CompletableFuture<>();
    private long firstNanos;

    /** A second Ctrl-C ends the process at once. One that echoes the first, as through a wrapper, does not count. */
    public void signal(int number) {
        synchronized (this) {
            if (firstNanos == 0) {
                firstNanos = System.nanoTime();
            } else if (number == SIGINT && System.nanoTime() - firstNanos > TimeUnit.SECONDS.toNanos(1)) {
                Runtime.getRuntime().halt(KILLED_BY + number);
            }
        }
        signal.complete(number);
    }

    /** Runs the action when the signal comes, or now if it has come. */
    void onSignal(Runnable action) {
        var _ = signal.thenRun(action);
    }

    /** Gives the signal its usual effect, for a command that has nothing to finish. */
    void exitOnSignal() {
        var _ = signal.thenAccept(number -> System.exit(KILLED_BY + number));
    }
}
