package io.nightshift.runtime.internal.definition;

import io.nightshift.parameter.ParameterSpec;
import io.nightshift.spi.Durations;
import io.nightshift.spi.JobProperties;
import io.nightshift.spi.Names;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** Finds what would otherwise fail only after earlier steps had run. Values that are not known yet pass. */
public final class JobValidator {
    private static final Pattern ID = Pattern.compile("[\\p{L}_][\\p{L}\\p{M}\\p{N}._-]*");
    private static final List<String> JOB_PROPERTIES =
            List.of(JobProperties.DESCRIPTION, JobProperties.VALIDATOR, JobProperties.EXCLUSIVE, JobProperties.TIMEOUT);
    private static final List<String> STEP_PROPERTIES = List.of(
            JobProperties.TIMEOUT,
            JobProperties.ISOLATE,
            JobProperties.RETRY_ATTEMPTS,
            JobProperties.RETRY_BACKOFF,
            JobProperties.RETRY_MAX_BACKOFF,
            JobProperties.CONCURRENCY,
            JobProperties.PROMOTE,
            JobProperties.PARTITIONS);
    private static final Map<String, Integer> LEAST = Map.of(
            "item-count",
            1,
            "time-limit",
            0,
            "skip-limit",
            0,
            "retry-limit",
            0,
            "start-limit",
            0,
            "partitions",
            1,
            "threads",
            0);

    private final String source;
    private final Element job;
    private final Lookup lookup;
    private final List<Map.Entry<Integer, String>> problems = new ArrayList<>();

    /** What the application offers. */
    public interface Lookup {
        /** Why the ref cannot serve in an element of that name; empty if it can. */
        Optional<String> refProblem(String role, String ref);

        boolean hasClass(String name);
    }

    private JobValidator(String source, Element job, Lookup lookup) {
        this.source = source;
        this.job = job;
        this.lookup = lookup;
    }

    /** The problems of a job after substitution, each with its file and line. */
    public static List<String> problems(String source, Element job, Lookup lookup) {
        var validator = new JobValidator(source, job, lookup);
        var ids = new HashMap<String, Element>();
        job.tree().forEach(element -> validator.check(element, ids));
        return validator.problems.stream()
                .sorted(Map.Entry.comparingByKey())
                .map(Map.Entry::getValue)
                .toList();
    }

    private void check(Element element, Map<String, Element> ids) {
        if (element.isExecutable() || element.is("job")) {
            checkId(element, ids);
        }
        if (element.attributes().containsKey("ref") && isKnown(element.text("ref"))) {
            lookup.refProblem(element.name(), element.text("ref")).ifPresent(problem -> report(element, problem));
        }
        LEAST.forEach((attribute, least) -> checkNumber(element, attribute, element.text(attribute), least));
        checkTruth(element, "restartable", element.text("restartable"));
        checkTruth(element, "allow-start-if-complete", element.text("allow-start-if-complete"));
        switch (element.name()) {
            case "job" -> {
                checkScope(element);
                checkProperties(element, JOB_PROPERTIES);
            }
            case "flow" -> checkScope(element);
            case "step" -> {
                if (element.child("batchlet").isPresent()
                        == element.child("chunk").isPresent()) {
                    report(element, "step '" + element.id() + "' needs either a <batchlet> or a <chunk>.");
                }
                checkProperties(element, STEP_PROPERTIES);
            }
            case "chunk" -> checkPolicy(element);
            case "plan" -> checkPlan(element);
            case "stop" -> checkTarget(element, element.text("restart"), Flows.peers(job));
            case "include", "exclude" -> {
                String name = element.text("class").strip();
                if (!name.isEmpty() && isKnown(name) && !lookup.hasClass(name)) {
                    report(element, "there is no class " + name + ". Give its full name.");
                }
            }
            default -> {}
        }
    }

    private void checkId(Element element, Map<String, Element> ids) {
        if (!ID.matcher(element.id()).matches()) {
            report(
                    element,
                    "'" + element.id()
                            + "' is not an id. Begin with a letter, and use letters, digits, '.', '-' and '_'.");
        }
        Element earlier = element.is("job") ? null : ids.putIfAbsent(element.id(), element);
        if (earlier != null) {
            report(
                    element,
                    "the id '" + element.id() + "' is already used on line " + earlier.line() + ". Rename one.");
        }
    }

    private void checkScope(Element parent) {
        Map<String, Element> peers = Flows.peers(parent);
        if (peers.isEmpty()) {
            report(parent, "<" + parent.name() + "> '" + parent.id() + "' has no step.");
            return;
        }
        Element first = peers.values().iterator().next();
        if (first.is("decision")) {
            report(first, "a decision cannot come first. Put a step before it.");
        }
        var ranks = new HashMap<String, Integer>();
        Flows.reachable(peers, List.of(first.id()), "").forEach(id -> ranks.put(id, ranks.size()));
        for (Element element : parent.executables()) {
            checkTransition(element, element, element.text("next"), peers, ranks);
            element.children("next").forEach(next -> checkTransition(element, next, next.text("to"), peers, ranks));
        }
    }

    /**
     * A transition is a loop if no path gets to it without passing its target. A decision may be passed twice.
     *
     * @param ranks the order in which a search from the start finds the ids; only a transition back needs another search
     */
    private void checkTransition(
            Element from, Element where, String to, Map<String, Element> peers, Map<String, Integer> ranks) {
        checkTarget(where, to, peers);
        Element target = peers.get(to);
        if (target != null
                && !target.is("decision")
                && ranks.containsKey(from.id())
                && ranks.getOrDefault(to, 0) <= ranks.get(from.id())
                && !Flows.reachable(peers, List.of(peers.keySet().iterator().next()), to)
                        .contains(from.id())) {
            report(
                    where,
                    "the transition from '" + from.id() + "' to '" + to
                            + "' is a loop, and a step runs only once per execution. Repeat the work inside a tasklet instead.");
        }
    }

    private void checkTarget(Element where, String id, Map<String, Element> peers) {
        if (!id.isEmpty() && isKnown(id) && !peers.containsKey(id)) {
            report(
                    where,
                    "the transition leads to '" + id + "', but nothing at that level has this id."
                            + Names.hint(id, peers.keySet()));
        }
    }

    private void checkPolicy(Element chunk) {
        String policy = chunk.text("checkpoint-policy");
        if (isKnown(policy) && !List.of("", "item", "custom").contains(policy)) {
            report(chunk, "checkpoint-policy: expected item or custom, found \"" + policy + "\".");
        } else if (policy.equals("custom")
                && chunk.child("checkpoint-algorithm").isEmpty()) {
            report(chunk, "checkpoint-policy=\"custom\" needs a <checkpoint-algorithm>.");
        }
    }

    private void checkPlan(Element plan) {
        for (Element properties : plan.children()) {
            String number = properties.text("partition");
            if (isKnown(number)
                    && isNumber(plan.text("partitions"), 1)
                    && !(isNumber(number, 0) && Integer.parseInt(number) < Integer.parseInt(plan.text("partitions")))) {
                report(
                        properties,
                        "partition: expected a number from 0 and below " + plan.text("partitions") + ", found \""
                                + number + "\".");
            }
        }
    }

    private void checkProperties(Element owner, List<String> known) {
        for (Element property : owner.inside("properties")) {
            String name = property.text("name");
            String value = property.text("value").strip();
            if (name.startsWith("nightshift.")
                    && !known.contains(name)
                    && !(owner.is("job") && name.startsWith(ParameterSpec.PROPERTY_PREFIX))) {
                report(property, "a " + owner.name() + " has no property '" + name + "'." + Names.hint(name, known));
            } else if (!value.isEmpty() && isKnown(value)) {
                checkValue(property, name, value);
            }
        }
    }

    private void checkValue(Element property, String name, String value) {
        switch (name) {
            case JobProperties.EXCLUSIVE, JobProperties.ISOLATE -> checkTruth(property, name, value);
            case JobProperties.RETRY_ATTEMPTS, JobProperties.CONCURRENCY, JobProperties.PARTITIONS ->
                checkNumber(property, name, value, 1);
            case JobProperties.TRANSACTION_TIMEOUT -> checkNumber(property, name, value, 0);
            case JobProperties.VALIDATOR ->
                lookup.refProblem("validator", value).ifPresent(problem -> report(property, problem));
            case JobProperties.TIMEOUT, JobProperties.RETRY_BACKOFF, JobProperties.RETRY_MAX_BACKOFF -> {
                try {
                    Durations.parse(value);
                } catch (IllegalArgumentException e) {
                    report(property, name + ": " + e.getMessage() + ".");
                }
            }
            default -> {}
        }
    }

    private void checkNumber(Element where, String name, String value, int least) {
        if (!value.isEmpty() && isKnown(value) && !isNumber(value, least)) {
            report(where, name + ": expected a whole number from " + least + ", found \"" + value + "\".");
        }
    }

    private void checkTruth(Element where, String name, String value) {
        if (!value.isEmpty() && isKnown(value) && !value.equalsIgnoreCase("true") && !value.equalsIgnoreCase("false")) {
            report(where, name + ": expected true or false, found \"" + value + "\".");
        }
    }

    private static boolean isNumber(String value, int least) {
        try {
            return Integer.parseInt(value) >= least;
        } catch (NumberFormatException e) {
            return false;
        }
    }

    private static boolean isKnown(String value) {
        return !value.contains(Substitution.UNKNOWN);
    }

    private void report(Element where, String problem) {
        problems.add(Map.entry(where.line(), source + " line " + where.line() + ": " + problem));
    }
}
