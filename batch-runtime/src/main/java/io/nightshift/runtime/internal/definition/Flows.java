package io.nightshift.runtime.internal.definition;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Questions about the paths through a job. */
public final class Flows {
    private Flows() {}

    /** The step, and every step that can run after it. */
    public static Set<String> stepsFrom(Element job, String step) {
        var steps = new LinkedHashSet<>(Set.of(step));
        List<Element> path = pathTo(job, step);
        for (int level = 1; level < path.size(); level++) {
            Map<String, Element> peers = peers(path.get(level - 1));
            Element here = path.get(level);
            for (String id : reachable(peers, continuations(here), here.id())) {
                requireNonNull(peers.get(id))
                        .tree()
                        .filter(element -> element.is("step"))
                        .forEach(later -> steps.add(later.id()));
            }
        }
        return steps;
    }

    /** The id of the job's own child that is, or holds, the step. */
    public static String topLevel(Element job, String step) {
        return pathTo(job, step).get(1).id();
    }

    static Map<String, Element> peers(Element parent) {
        var peers = new LinkedHashMap<String, Element>();
        parent.executables().forEach(element -> peers.putIfAbsent(element.id(), element));
        return peers;
    }

    /** The ids that transitions lead to from the starts, never entering {@code avoided}. */
    static Set<String> reachable(Map<String, Element> peers, Collection<String> starts, String avoided) {
        var seen = new LinkedHashSet<String>();
        var todo = new ArrayDeque<>(starts);
        while (!todo.isEmpty()) {
            Element element = peers.get(todo.pop());
            if (element != null && !element.id().equals(avoided) && seen.add(element.id())) {
                todo.addAll(continuations(element));
            }
        }
        return seen;
    }

    /** Where the job goes on after the element, in this execution or after a stop. */
    private static List<String> continuations(Element element) {
        return Stream.concat(
                        element.successors().stream(),
                        element.children("stop").stream().map(stop -> stop.text("restart")))
                .toList();
    }

    private static List<Element> pathTo(Element from, String step) {
        if (from.is("step") && from.id().equals(step)) {
            return List.of(from);
        }
        return from.executables().stream()
                .map(child -> pathTo(child, step))
                .filter(path -> !path.isEmpty())
                .findFirst()
                .map(path -> Stream.concat(Stream.of(from), path.stream()).toList())
                .orElse(List.of());
    }
}
