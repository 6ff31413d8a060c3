package io.nightshift.runtime.internal.definition;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The standard's {@code #{...}} substitution, in one pass over the XML as written, so that a value is never read as an
 * expression. {@code #{'#'}} gives a literal {@code #}.
 */
public final class Substitution {
    /** Stands for a value that is not known yet; no XML or parameter can hold it. */
    public static final String UNKNOWN = "\0";

    private static final Pattern EXPRESSION = Pattern.compile(
            "#\\{'#'}|#\\{(jobParameters|jobProperties|systemProperties|partitionPlan)\\['(.*?)']}(?:\\?:([^;]*);)?");

    private final Map<String, String> parameters;
    private final @Nullable Map<String, String> partitionPlan;

    /** @param partitionPlan null until a partition runs */
    public Substitution(Map<String, String> parameters, @Nullable Map<String, String> partitionPlan) {
        this.parameters = parameters;
        this.partitionPlan = partitionPlan;
    }

    public Element resolve(Element job) {
        return resolve(job, Map.of(), false);
    }

    private Element resolve(Element element, Map<String, String> inherited, boolean inPartitionedStep) {
        boolean partitioned = inPartitionedStep || element.child("partition").isPresent();
        var scope = new HashMap<>(inherited);
        Optional<Element> properties = element.is("plan")
                ? Optional.empty()
                : element.child("properties").map(own -> properties(own, scope, partitioned));
        var children = new ArrayList<Element>();
        for (Element child : element.children()) {
            children.add(
                    child.is("properties")
                            ? properties.orElseGet(() -> properties(child, new HashMap<>(inherited), partitioned))
                            : resolve(child, scope, partitioned));
        }
        return new Element(
                element.name(), attributes(element, inherited, partitioned), List.copyOf(children), element.line());
    }

    /** Each property sees those before it, and is added to the scope. */
    private Element properties(Element list, Map<String, String> scope, boolean partitioned) {
        Map<String, String> attributes = attributes(list, scope, partitioned);
        var resolved = new ArrayList<Element>();
        for (Element raw : list.children()) {
            var property = new Element(raw.name(), attributes(raw, scope, partitioned), List.of(), raw.line());
            scope.put(property.text("name"), property.text("value"));
            resolved.add(property);
        }
        return new Element(list.name(), attributes, List.copyOf(resolved), list.line());
    }

    private Map<String, String> attributes(Element element, Map<String, String> scope, boolean partitioned) {
        var resolved = new HashMap<String, String>();
        element.attributes().forEach((name, value) -> resolved.put(name, text(value, scope, partitioned)));
        return resolved;
    }

    private String text(String raw, Map<String, String> scope, boolean partitioned) {
        if (!raw.contains("#{")) {
            return raw;
        }
        Matcher expressions = EXPRESSION.matcher(raw);
        // A value that stands alone is not copied: all partitions may share a long one.
        return expressions.lookingAt() && expressions.end() == raw.length()
                ? value(expressions, scope, partitioned)
                : expressions.replaceAll(match -> Matcher.quoteReplacement(value(match, scope, partitioned)));
    }

    private String value(MatchResult match, Map<String, String> scope, boolean partitioned) {
        String name = match.group(2);
        String value = switch (requireNonNullElse(match.group(1), "")) {
            case "jobParameters" -> parameters.get(name);
            case "jobProperties" -> scope.get(name);
            case "systemProperties" -> name.isEmpty() ? null : System.getProperty(name);
            case "partitionPlan" -> partitionPlan != null ? partitionPlan.get(name) : partitioned ? UNKNOWN : null;
            default -> "#";
        };
        if (value == null || value.isEmpty()) {
            value = match.group(3) == null ? "" : text(match.group(3), scope, partitioned);
        }
        return value;
    }
}
