package io.nightshift.persistence.internal;

import static java.util.Objects.requireNonNullElse;

import io.nightshift.explore.StepSummary;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Turns an execution's step rows into summaries, adding partitions up under their steps. */
public final class StepSummaries {
    private static final Pattern PLANNED = Pattern.compile("(?m)^partitions=(\\d+)");

    private StepSummaries() {}

    /** A step with its partitions of the same execution. */
    public record Family(StoredStep step, List<StoredStep> partitions) {
        public Tally tally() {
            return partitions.isEmpty()
                    ? step.progress().tally()
                    : partitions.stream()
                            .map(partition -> partition.progress().tally())
                            .reduce(Tally.ZERO, Tally::plus);
        }
    }

    public static List<Family> families(Collection<StoredStep> rows) {
        Map<String, List<StoredStep>> partitions = rows.stream()
                .filter(row -> row.key().isPartition())
                .sorted(Comparator.comparingInt(row -> row.key().partition()))
                .collect(Collectors.groupingBy(row -> row.key().name()));
        return rows.stream()
                .filter(row -> !row.key().isPartition())
                .map(row -> new Family(row, partitions.getOrDefault(row.key().name(), List.of())))
                .toList();
    }

    public static List<StepSummary> of(Collection<StoredStep> rows) {
        return families(rows).stream().map(StepSummaries::summary).toList();
    }

    private static StepSummary summary(Family family) {
        StoredStep step = family.step();
        var notes = new TreeMap<>(step.progress().notes());
        family.partitions()
                .forEach(partition ->
                        partition.progress().notes().forEach((what, count) -> notes.merge(what, count, Long::sum)));
        Carried earlier = step.earlier();
        return new StepSummary(
                step.id(),
                step.key().name(),
                step.key().partitionOrNull(),
                step.status(),
                step.exitStatus(),
                step.startedAt(),
                step.endedAt(),
                family.tally().counts(),
                new StepSummary.Totals(earlier.read(), earlier.written(), earlier.skipped()),
                share(family),
                notes,
                family.partitions().stream()
                        .map(partition -> summary(new Family(partition, List.of())))
                        .toList());
    }

    private static @Nullable Double share(Family family) {
        if (family.step().isComplete()) {
            return 1.0;
        }
        if (family.partitions().stream()
                .allMatch(partition ->
                        !partition.isComplete() && partition.progress().share() == null)) {
            return family.step().progress().share();
        }
        return family.partitions().stream()
                        .mapToDouble(partition -> partition.isComplete()
                                ? 1.0
                                : requireNonNullElse(partition.progress().share(), 0.0))
                        .sum()
                / partitionsToRun(family);
    }

    /** On a first attempt that includes those which still wait. A restart's row does not say how many are left. */
    private static int partitionsToRun(Family family) {
        Matcher planned = PLANNED.matcher(requireNonNullElse(family.step().plan(), ""));
        return family.step().startCount() == 1 && planned.find()
                ? Integer.parseInt(planned.group(1))
                : family.partitions().size();
    }
}
