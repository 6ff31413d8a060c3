package io.nightshift.runtime.internal.schedule;

import static java.util.Objects.requireNonNull;

import io.nightshift.persistence.internal.OperatingStores;
import io.nightshift.runtime.internal.Engine;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;

/** Fires when an execution of another job ends. The execution is the firing's key. */
final class AfterSource implements Source {
    private static final String PARAMETER = "parameter.";

    /** The ends that may fire it. */
    private enum End {
        COMPLETED,
        FAILED,
        STOPPED
    }

    private final Plan plan;
    private final String after;
    private final List<String> statuses;
    private final Endings endings;

    AfterSource(Section section, Plan plan, Engine engine) {
        this.plan = plan;
        this.after = section.require("after", job -> Plan.deployed(engine, job).name());
        this.statuses = section.find(
                        "on",
                        text -> Arrays.stream(text.split(",", -1))
                                .map(end -> Section.constant(End.class, end).name())
                                .toList())
                .orElse(List.of(End.COMPLETED.name()));
        this.endings = new Endings(engine, "trigger " + plan.name() + " after " + after);
    }

    /** The job whose end fires it. */
    String after() {
        return after;
    }

    @Override
    public Plan plan() {
        return plan;
    }

    @Override
    public String rule() {
        return "after " + after + " has " + String.join(" or ", statuses).toLowerCase(Locale.ROOT);
    }

    @Override
    public boolean provides(String variable) {
        return variable.equals("execution") || variable.equals("status") || variable.startsWith(PARAMETER);
    }

    @Override
    public void look(OperatingStores stores, Instant now) {
        endings.read(ended -> {
            if (ended.jobName().equals(after)
                    && statuses.contains(ended.status().name())) {
                var variables = new TreeMap<>(Map.of(
                        "execution",
                        Long.toString(ended.executionId()),
                        "status",
                        ended.status().name()));
                ended.parameters().forEach((name, value) -> variables.put(PARAMETER + name, value));
                stores.firings()
                        .add(List.of(plan.firing(
                                "execution " + ended.executionId(), requireNonNull(ended.endedAt()), variables)));
            }
        });
    }
}
