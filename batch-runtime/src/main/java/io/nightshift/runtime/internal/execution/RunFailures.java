package io.nightshift.runtime.internal.execution;

import io.nightshift.explore.Failure;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;

/** What has failed in an execution: that which is stored with its steps, and that which is to be stored with its end. */
public final class RunFailures {
    private final RunSecrets secrets;
    private final CopyOnWriteArrayList<Failure> stored = new CopyOnWriteArrayList<>();
    private final List<Failure> unstored = new CopyOnWriteArrayList<>();
    private volatile boolean lostConnection;

    RunFailures(RunSecrets secrets) {
        this.secrets = secrets;
    }

    void stored(Failure failure) {
        stored.addIfAbsent(failure);
    }

    /** A failure to store with the execution's end. */
    public void add(Failure unmasked) {
        Failure failure = secrets.mask(unmasked);
        if (all().noneMatch(known -> known.message().equals(failure.message()))) {
            unstored.add(failure);
        }
    }

    List<Failure> unstored() {
        return List.copyOf(unstored);
    }

    boolean any() {
        return all().findAny().isPresent();
    }

    boolean anyIn(String step) {
        return all().anyMatch(failure -> step.equals(failure.step()));
    }

    Stream<Failure> all() {
        return Stream.concat(stored.stream(), unstored.stream());
    }

    /** Notes that a step has failed only because a database went away, which a scheduler treats as a crash. */
    void lostConnection() {
        lostConnection = true;
    }

    boolean hasLostConnection() {
        return lostConnection;
    }
}
