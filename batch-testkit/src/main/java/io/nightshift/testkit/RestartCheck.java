package io.nightshift.testkit;

import io.nightshift.explore.ExecutionSummary;
import io.nightshift.launch.JobRequest;
import io.nightshift.launch.LaunchResult;
import jakarta.batch.runtime.BatchStatus;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Interrupts a job at one point after another, resumes it, and compares each result with that of a clean run. */
final class RestartCheck {

    private static final int MOST_SHOWN = 5;

    private final Sandbox sandbox;
    private final Saboteur saboteur;
    private final JobRequest request;
    private final Supplier<Map<String, List<String>>> result;

    RestartCheck(Sandbox sandbox, Saboteur saboteur, JobRequest request, Supplier<Map<String, List<String>>> result) {
        this.sandbox = sandbox;
        this.saboteur = saboteur;
        this.request = request;
        this.result = result;
    }

    /** Returns the number of interruptions tried. */
    int run(int mostPerPlace) {
        sandbox.save();
        Map<String, List<String>> before = resultBeforeTheJob();
        Map<Saboteur.Place, SortedSet<Long>> points = saboteur.record(() -> Launches.completed(launch()));
        Map<String, List<String>> clean = result.get();
        if (clean.equals(before)) {
            throw new AssertionError("The job left its result as it was, so the check would prove nothing. Give the"
                    + " job some input, or pass the check a function that returns the job's result.");
        }
        List<Fault> faults = points.entrySet().stream()
                .flatMap(place -> spread(List.copyOf(place.getValue()), mostPerPlace)
                        .map(number -> Fault.at(place.getKey().point(), number)
                                .inStep(place.getKey().step())))
                .toList();
        int struck = 0;
        for (Fault fault : faults) {
            struck += interruptAndResume(fault) ? 1 : 0;
            compare(clean, fault);
        }
        if (struck == 0) {
            throw new AssertionError("The job has no chunk or tasklet step, so there is nowhere to interrupt it.");
        }
        return struck;
    }

    private Map<String, List<String>> resultBeforeTheJob() {
        try {
            return result.get();
        } catch (RuntimeException notThereYet) {
            // The job may be what creates the table or file.
            return Map.of();
        }
    }

    private boolean interruptAndResume(Fault fault) {
        sandbox.restore();
        saboteur.arm(fault);
        boolean struck;
        ExecutionSummary interrupted;
        // JBatch would print each of these intended failures with its stack trace, twice.
        Logger jbatch = Logger.getLogger("com.ibm.jbatch");
        Level level = jbatch.getLevel();
        jbatch.setLevel(Level.OFF);
        try {
            interrupted = Launches.finished(launch());
        } finally {
            jbatch.setLevel(level);
            struck = saboteur.disarm().isEmpty();
        }
        if (interrupted.status() != BatchStatus.COMPLETED) {
            try {
                Launches.completed(launch());
            } catch (AssertionError e) {
                throw new AssertionError("Interrupted " + fault + ", the job does not resume. " + e.getMessage(), e);
            }
        }
        return struck;
    }

    private void compare(Map<String, List<String>> clean, Fault fault) {
        Map<String, List<String>> resumed = result.get();
        if (resumed.equals(clean)) {
            return;
        }
        sandbox.restore();
        Launches.completed(launch());
        Map<String, List<String>> cleanAgain = result.get();
        throw new AssertionError(
                cleanAgain.equals(clean)
                        ? "Interrupted " + fault + " and restarted, the job's result is not that of a clean run."
                                + differences(clean, resumed)
                        : "Two clean runs differ. Pass the check a function that returns the job's result without"
                                + " times or random values." + differences(clean, cleanAgain));
    }

    private LaunchResult launch() {
        return sandbox.nightshift().launcher().run(request);
    }

    /** At most that many, evenly apart, the first and last among them. */
    private static Stream<Long> spread(List<Long> numbers, int most) {
        int count = Math.min(most, numbers.size());
        return LongStream.range(0, count)
                .mapToObj(i -> numbers.get((int) (i * (numbers.size() - 1) / Math.max(1, count - 1))));
    }

    private static String differences(Map<String, List<String>> expected, Map<String, List<String>> actual) {
        var places = new TreeSet<>(expected.keySet());
        places.addAll(actual.keySet());
        var text = new StringBuilder();
        for (String place : places) {
            List<String> wanted = expected.getOrDefault(place, List.of());
            List<String> found = actual.getOrDefault(place, List.of());
            if (!wanted.equals(found)) {
                String detail = surplus("missing", wanted, found) + surplus("extra", found, wanted);
                text.append("\n  ").append(place).append(':').append(detail.isEmpty() ? " another order" : detail);
            }
        }
        return text.toString();
    }

    private static String surplus(String label, List<String> lines, List<String> others) {
        var unmatched = new HashMap<String, Integer>();
        others.forEach(line -> unmatched.merge(line, 1, Integer::sum));
        var surplus = new ArrayList<String>();
        for (String line : lines) {
            if (unmatched.merge(line, -1, Integer::sum) < 0) {
                surplus.add(line);
            }
        }
        return surplus.isEmpty()
                ? ""
                : " " + surplus.size() + " " + label + ": "
                        + surplus.stream().limit(MOST_SHOWN).collect(Collectors.joining(", "))
                        + (surplus.size() > MOST_SHOWN ? ", ..." : ".");
    }
}
