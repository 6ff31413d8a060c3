package io.nightshift.job;

import static java.util.Objects.requireNonNull;

import io.nightshift.InvalidRequestException;
import jakarta.batch.api.partition.PartitionAnalyzer;
import jakarta.batch.api.partition.PartitionCollector;
import jakarta.batch.api.partition.PartitionMapper;
import jakarta.batch.api.partition.PartitionPlan;
import jakarta.batch.api.partition.PartitionPlanImpl;
import jakarta.batch.api.partition.PartitionReducer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * How a step is divided. Immutable.
 *
 * <p>Each partition has properties, which its artifacts get from {@link ArtifactSetup#partition} or
 * {@link Artifact#propertyFromPartition}. The plan is stored: a restart runs the unfinished partitions as they were.
 */
public final class Partitions {

    /** The property that numbers the partitions of {@link #of(int)}, from 0. */
    public static final String INDEX = "index";

    /** The property that gives each partition of {@link #of(int)} the number of partitions. */
    public static final String COUNT = "count";

    private static final List<String> HELPERS = List.of("collector", "analyzer", "reducer");

    private final Plan plan;
    private final int threads;
    private final Map<String, Artifact> helpers;

    /** Gives the {@code plan} or {@code mapper} element; zero threads means one for each partition. */
    private interface Plan {
        XmlElement toXml(Owner step, int threads);
    }

    private Partitions(Plan plan, int threads, Map<String, Artifact> helpers) {
        this.plan = plan;
        this.threads = threads;
        this.helpers = helpers;
    }

    /** A fixed number of partitions, with the properties {@link #INDEX} and {@link #COUNT}. */
    public static Partitions of(int count) {
        return of(IntStream.range(0, count)
                .mapToObj(index -> Map.of(INDEX, index, COUNT, count))
                .toList());
    }

    /** One partition for each map, whose values' text is never evaluated. */
    public static Partitions of(List<? extends Map<String, ?>> partitions) {
        var all = new ArrayList<XmlElement>();
        for (Map<String, ?> partition : partitions) {
            // Sorted, since the order of Map.of differs between JVMs.
            var properties = new TreeMap<String, String>();
            partition.forEach((name, value) -> properties.put(name, Values.text(value)));
            all.add(XmlElement.properties(properties).with("partition", all.size()));
        }
        return planned((step, threads) -> XmlElement.of("plan")
                .with("partitions", step.atLeast(1, "the number of partitions", all.size()))
                .with("threads", threads == 0 ? null : threads)
                .add(all));
    }

    /** One partition for each map that the planner returns when the step first starts. */
    public static Partitions from(ArtifactFactory<? extends List<? extends Map<String, ?>>> planner) {
        requireNonNull(planner);
        return planned((step, threads) -> {
            ArtifactFactory<PartitionMapper> mapper = setup -> () -> toPlan(planner.create(setup), threads);
            return Artifact.from(mapper).toXml("mapper", step);
        });
    }

    /** The partitions that a {@link PartitionMapper} plans. */
    public static Partitions mappedBy(Artifact mapper) {
        requireNonNull(mapper);
        return planned((step, threads) -> {
            step.require(threads == 0, "its mapper's plan sets the number of threads. Remove threads(...).");
            return mapper.toXml("mapper", step);
        });
    }

    /** How many partitions run at once. By default all do. */
    public Partitions threads(int most) {
        if (most < 1) {
            throw new InvalidRequestException("Partitions need at least 1 thread, but were given " + most + ".");
        }
        return new Partitions(plan, most, helpers);
    }

    /** A {@link PartitionCollector}, which sends data from each partition to the analyzer. */
    public Partitions collector(Artifact collector) {
        return with("collector", collector);
    }

    /** A {@link PartitionAnalyzer}, which receives the collectors' data and each partition's end. */
    public Partitions analyzer(Artifact analyzer) {
        return with("analyzer", analyzer);
    }

    /** A {@link PartitionReducer}, which is called before and after the partitions. */
    public Partitions reducer(Artifact reducer) {
        return with("reducer", reducer);
    }

    XmlElement toXml(Owner step) {
        return XmlElement.of("partition")
                .add(plan.toXml(step, threads))
                .add(HELPERS.stream()
                        .flatMap(tag -> Stream.ofNullable(helpers.get(tag)).map(helper -> helper.toXml(tag, step)))
                        .toList());
    }

    private static Partitions planned(Plan plan) {
        return new Partitions(plan, 0, Map.of());
    }

    private Partitions with(String tag, Artifact helper) {
        var all = new HashMap<>(helpers);
        all.put(tag, requireNonNull(helper));
        return new Partitions(plan, threads, all);
    }

    private static PartitionPlan toPlan(List<? extends Map<String, ?>> partitions, int threads) {
        var plan = new PartitionPlanImpl();
        plan.setPartitions(partitions.size());
        plan.setThreads(threads);
        plan.setPartitionProperties(partitions.stream()
                .map(partition -> {
                    var properties = new Properties();
                    partition.forEach((name, value) -> properties.setProperty(name, value.toString()));
                    return properties;
                })
                .toArray(Properties[]::new));
        return plan;
    }
}
