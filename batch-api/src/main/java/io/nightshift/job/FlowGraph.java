package io.nightshift.job;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.nightshift.tasklet.RepeatStatus;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The elements of one job or flow and the ways between them, which it checks and spells as job XML. */
final class FlowGraph {

    private static final String COMPLETED = "COMPLETED";

    private final Owner owner;
    private final boolean wholeJob;
    private final Map<FlowElement, Exits> elements = new LinkedHashMap<>();

    private static final class Exits {
        final List<Transition> transitions = new ArrayList<>();

        @Nullable
        FlowElement next;

        Stream<FlowElement> targets(boolean withRestarts) {
            return Stream.concat(
                    Stream.ofNullable(next),
                    transitions.stream()
                            .filter(transition -> withRestarts || transition.kind() == Transition.Kind.NEXT)
                            .flatMap(transition -> Stream.ofNullable(transition.target())));
        }
    }

    FlowGraph(Owner owner, boolean wholeJob) {
        this.owner = owner;
        this.wholeJob = wholeJob;
    }

    void add(FlowElement element) {
        exits(element);
    }

    void connect(FlowElement from, FlowElement to) {
        Exits exits = exits(from);
        owner.require(
                exits.next == null || exits.next.equals(to),
                from + " is already followed by " + exits.next + ", so " + to
                        + " cannot follow it. Branch with on(...).to(...), or use a split.");
        exits.next = to;
        add(to);
    }

    void connect(FlowElement from, Transition transition) {
        String pattern = transition.pattern();
        FlowElement target = transition.target();
        owner.require(!pattern.isEmpty(), "a transition from " + from + " has an empty pattern. Use \"*\" for any.");
        owner.require(
                !(from instanceof Split),
                from + " has no exit status for on(...) to match. Follow it with a Decision, and branch there.");
        owner.require(
                !(from instanceof Flow && pattern.equals("FAILED")),
                "a failed step ends the job before the transitions of " + from
                        + " are tried. Put on(\"FAILED\") on the step itself.");
        if (transition.kind() == Transition.Kind.STOP && target != null) {
            owner.require(wholeJob, "a restart can begin only at the job's own level. Move stopAndRestart there.");
            owner.require(!(target instanceof Decision), "a restart cannot begin at " + target + ". Name a step.");
        }
        List<Transition> transitions = exits(from).transitions;
        owner.require(
                transitions.stream().noneMatch(other -> other.pattern().equals(pattern)),
                from + " has two transitions on \"" + pattern + "\". Remove one.");
        transitions.add(transition);
        if (target != null) {
            add(target);
        }
    }

    /** The elements with their transitions; the first is where the job or flow starts. */
    List<XmlElement> toXml() {
        check();
        var endings = new LinkedHashMap<String, Step>();
        var xml = new ArrayList<XmlElement>();
        elements.forEach((element, exits) -> xml.add(element.xml()
                .with("next", exits.next == null || element instanceof Decision ? null : exits.next.name())
                .add(allTransitions(element, exits).stream()
                        .map(transition -> wholeJob ? transition : withinFlow(transition, endings))
                        .map(Transition::toXml)
                        .toList())));
        endings.values().forEach(step -> xml.add(step.xml()));
        return xml;
    }

    /** Left to the standard, a status that nobody foresaw would complete the job with its later steps not run. */
    private static List<Transition> allTransitions(FlowElement element, Exits exits) {
        var all = new ArrayList<>(exits.transitions);
        all.sort(Transition.MOST_SPECIFIC_FIRST);
        if (all.stream().anyMatch(transition -> transition.pattern().matches("\\*+"))) {
            return all;
        }
        if (element instanceof Decision && exits.next != null) {
            all.add(new Transition("*", Transition.Kind.NEXT, exits.next, null));
        } else if (exits.next == null && !all.isEmpty()) {
            if (!(element instanceof Decision) && all.stream().noneMatch(transition -> transition.matches(COMPLETED))) {
                all.add(new Transition(COMPLETED, Transition.Kind.END, null, null));
            }
            all.add(new Transition("*", Transition.Kind.FAIL, null, null));
        }
        return all;
    }

    /** The standard's {@code end} ends the whole job, so a flow ends by way of a last step that only sets its status. */
    private Transition withinFlow(Transition transition, Map<String, Step> endings) {
        if (transition.kind() != Transition.Kind.END) {
            return transition;
        }
        String status = requireNonNullElse(transition.exitStatus(), COMPLETED);
        String name = owner.name() + ".end" + (endings.isEmpty() ? "" : endings.size() + 1);
        Step ending = endings.computeIfAbsent(
                status,
                _ -> new StepBuilder(name)
                        .tasklet(step -> {
                            step.setExitStatus(status);
                            return RepeatStatus.FINISHED;
                        })
                        .build());
        return new Transition(transition.pattern(), Transition.Kind.NEXT, ending, null);
    }

    private void check() {
        owner.require(!elements.isEmpty(), "it has no steps. Call start(...).");
        FlowElement first = elements.keySet().iterator().next();
        owner.require(!(first instanceof Decision), "it cannot start with " + first + ". Put a step before that.");
        Set<FlowElement> reached = reachedFrom(first);
        var loopFree = new HashSet<FlowElement>();
        elements.forEach((element, exits) -> {
            owner.require(reached.contains(element), "nothing leads to " + element + ". Add next(...) or to(...).");
            owner.require(
                    exits.next == null
                            || exits.transitions.stream()
                                    .noneMatch(t -> t.pattern().matches("\\*+")),
                    element + " has on(\"*\"), so next(...) would never lead to " + exits.next + ". Remove one.");
            if (element instanceof Decision) {
                owner.require(!exits.transitions.isEmpty(), element + " decides nothing. Follow it with on(...).");
                owner.require(
                        exits.targets(false).noneMatch(Decision.class::isInstance),
                        element + " leads straight to another decision. Merge the two deciders.");
            }
            refuseLoops(element, loopFree);
        });
    }

    private Set<FlowElement> reachedFrom(FlowElement first) {
        var reached = new HashSet<>(Set.of(first));
        var todo = new ArrayDeque<>(reached);
        while (!todo.isEmpty()) {
            for (FlowElement target : exits(todo.pop()).targets(true).toList()) {
                if (reached.add(target)) {
                    todo.add(target);
                }
            }
        }
        return reached;
    }

    /** Walks depth first without recursion, for which a long job would be too deep. */
    private void refuseLoops(FlowElement start, Set<FlowElement> loopFree) {
        var path = new LinkedHashMap<FlowElement, Iterator<FlowElement>>();
        path.put(start, exits(start).targets(false).iterator());
        while (!path.isEmpty()) {
            Iterator<FlowElement> targets = path.lastEntry().getValue();
            if (!targets.hasNext()) {
                loopFree.add(path.pollLastEntry().getKey());
                continue;
            }
            FlowElement target = targets.next();
            if (path.containsKey(target)) {
                String loop = path.keySet().stream()
                        .dropWhile(element -> !element.equals(target))
                        .map(element -> element.name() + " -> ")
                        .collect(Collectors.joining("", "", target.name()));
                throw owner.misuse(loop + " is a loop, but a step runs once in an execution."
                        + " To repeat work, let a tasklet return CONTINUABLE.");
            } else if (!loopFree.contains(target)) {
                path.put(target, exits(target).targets(false).iterator());
            }
        }
    }

    private Exits exits(FlowElement element) {
        return elements.computeIfAbsent(requireNonNull(element), _ -> new Exits());
    }
}
