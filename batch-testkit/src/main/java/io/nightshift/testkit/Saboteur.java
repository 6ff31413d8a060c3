package io.nightshift.testkit;

import io.nightshift.spi.StepObserver;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** Throws the faults that a test has armed, and can record where steps could have been interrupted. */
final class Saboteur implements StepObserver {

    /** A kind of point in one step. */
    record Place(String step, Point point) {}

    private record Armed(Fault fault, AtomicInteger reached) {}

    private final List<Armed> armed = new CopyOnWriteArrayList<>();
    private volatile @Nullable Map<Place, SortedSet<Long>> recording;

    void arm(Fault fault) {
        armed.add(new Armed(fault, new AtomicInteger()));
    }

    /** Returns the faults that never struck. */
    List<Fault> disarm() {
        List<Fault> idle = armed.stream()
                .filter(entry -> entry.reached.get() == 0)
                .map(Armed::fault)
                .toList();
        armed.clear();
        return idle;
    }

    /** Runs the action, and returns the points that steps reached meanwhile. */
    Map<Place, SortedSet<Long>> record(Runnable action) {
        var points = new LinkedHashMap<Place, SortedSet<Long>>();
        recording = points;
        try {
            action.run();
        } finally {
            recording = null;
        }
        return points;
    }

    @Override
    public void reached(Point point, String step, long number) throws Exception {
        Map<Place, SortedSet<Long>> points = recording;
        if (points != null) {
            synchronized (this) {
                points.computeIfAbsent(new Place(step, point), place -> new TreeSet<>())
                        .add(number);
            }
        }
        for (Armed entry : armed) {
            if (entry.fault.matches(point, step, number) && entry.reached.incrementAndGet() <= entry.fault.strikes()) {
                throw entry.fault.exception();
            }
        }
    }
}
