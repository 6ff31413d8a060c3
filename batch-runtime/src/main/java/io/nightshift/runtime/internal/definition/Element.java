package io.nightshift.runtime.internal.definition;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An element of job XML. Immutable. An empty attribute counts as absent, as it does after substitution. */
public record Element(String name, Map<String, String> attributes, List<Element> children, int line) {
    private static final Set<String> EXECUTABLE = Set.of("step", "flow", "split", "decision");

    public @Nullable String attribute(String key) {
        String value = attributes.get(key);
        return value == null || value.isEmpty() ? null : value;
    }

    /** The attribute, or the empty string. */
    public String text(String key) {
        return attributes.getOrDefault(key, "");
    }

    public String id() {
        return text("id").strip();
    }

    public boolean is(String wanted) {
        return name.equals(wanted);
    }

    public Optional<Element> child(String wanted) {
        for (Element child : children) {
            if (child.is(wanted)) {
                return Optional.of(child);
            }
        }
        return Optional.empty();
    }

    public List<Element> children(String wanted) {
        return children.stream().filter(child -> child.is(wanted)).toList();
    }

    /** The children of the child of that name, such as the {@code listener}s in {@code listeners}. */
    public List<Element> inside(String wanted) {
        return child(wanted).map(Element::children).orElse(List.of());
    }

    public boolean isExecutable() {
        return EXECUTABLE.contains(name);
    }

    /** The steps, flows, splits and decisions directly inside it. */
    public List<Element> executables() {
        return children.stream().filter(Element::isExecutable).toList();
    }

    /** This element and all below it, in document order. */
    public Stream<Element> tree() {
        var all = new ArrayList<Element>();
        addTree(all);
        return all.stream();
    }

    private void addTree(List<Element> all) {
        all.add(this);
        for (Element child : children) {
            child.addTree(all);
        }
    }

    /** The steps in it, at any depth, in document order. */
    public Stream<Element> steps() {
        return is("step") ? Stream.of(this) : executables().stream().flatMap(Element::steps);
    }

    /** The ids that its {@code next} attribute and elements lead to. */
    public List<String> successors() {
        return Stream.concat(Stream.of(text("next")), children("next").stream().map(next -> next.text("to")))
                .filter(id -> !id.isEmpty())
                .toList();
    }

    /** Its properties by name; of two with one name, the later holds. */
    public Map<String, String> properties() {
        var properties = new LinkedHashMap<String, String>();
        inside("properties").forEach(property -> properties.put(property.text("name"), property.text("value")));
        return properties;
    }

    /** A property that is set and not blank. */
    public Optional<String> property(String key) {
        return Optional.ofNullable(properties().get(key)).map(String::strip).filter(value -> !value.isEmpty());
    }

    public Element withChildren(List<Element> others) {
        return new Element(name, attributes, others, line);
    }

    /** Whether it is a step with a mapper or a plan. */
    public boolean hasPartitions() {
        return child("partition")
                .filter(partition -> partition.child("mapper").isPresent()
                        || partition
                                .child("plan")
                                .filter(plan -> plan.attribute("partitions") != null)
                                .isPresent())
                .isPresent();
    }
}
