package io.nightshift.runtime.internal.execution;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.nightshift.runtime.internal.definition.Element;
import jakarta.batch.api.partition.PartitionPlan;
import jakarta.batch.api.partition.PartitionPlanImpl;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A partition plan as readable text: a properties file with {@code partitions}, {@code mapper}, {@code N.name} for a
 * property of partition N, and {@code all.name} for one that is the same in all.
 */
public final class PartitionPlans {
    private static final String ALL = "all";

    private PartitionPlans() {}

    public static String write(Element step, int partitions, @Nullable Properties @Nullable [] properties) {
        var all = new Properties();
        all.setProperty("partitions", Integer.toString(partitions));

        all.setProperty("mapper", mapperDigest(step));
        var shared = new HashMap<>(of(properties, 0));
        for (int i = 1; i < partitions; i++) {
            shared.entrySet().retainAll(of(properties, i).entrySet());
        }
        for (int i = 0; i < partitions; i++) {
            String number = Integer.toString(i);
            of(properties, i)
                    .forEach((name, value) ->
                            all.setProperty((shared.containsKey(name) ? ALL : number) + "." + name, value));
        }
        var text = new ByteArrayOutputStream();
        try {
            all.store(text, null);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return text.toString(UTF_8)
                .lines()
                .filter(line -> !line.startsWith("#"))
                .sorted()
                .collect(Collectors.joining("\n"));
    }

    public static PartitionPlan read(String text) {
        var all = new Properties();
        try {
            all.load(new StringReader(text));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        var plan = new PartitionPlanImpl();
        plan.setPartitions(Integer.parseInt((String) all.remove("partitions")));

        all.remove("mapper");
        var properties = new Properties[plan.getPartitions()];
        Arrays.setAll(properties, i -> new Properties());
        for (String key : all.stringPropertyNames()) {
            String[] parts = key.split("\\.", 2);
            List<Properties> owners =
                    parts[0].equals(ALL) ? List.of(properties) : List.of(properties[Integer.parseInt(parts[0])]);
            owners.forEach(owner -> owner.setProperty(parts[1], all.getProperty(key)));
        }
        plan.setPartitionProperties(properties);
        return plan;
    }

    /** Whether the step's mapper has the properties that it had when it made the plan. */
    public static boolean hasSameMapper(String text, Element step) {
        return text.lines().anyMatch(("mapper=" + mapperDigest(step))::equals);
    }

    private static String mapperDigest(Element step) {
        Map<String, String> properties = step.child("partition")
                .flatMap(partition -> partition.child("mapper"))
                .map(Element::properties)
                .orElse(Map.of());
        return Integer.toHexString(properties.toString().hashCode());
    }

    /** One partition's properties. */
    public static Map<String, String> of(@Nullable Properties @Nullable [] properties, int partition) {
        return text(properties == null || partition >= properties.length ? null : properties[partition]);
    }

    /** The entries as text, also those that were put as numbers and so are invisible to {@code getProperty}. */
    public static Map<String, String> text(@Nullable Properties properties) {
        var values = new TreeMap<String, String>();
        if (properties != null) {
            properties.stringPropertyNames().forEach(name -> values.put(name, properties.getProperty(name)));
            properties.forEach((name, value) -> values.put(name.toString(), value.toString()));
        }
        return values;
    }
}
