package io.nightshift.runtime.internal.schedule;

import static java.util.Objects.requireNonNull;

import io.nightshift.InvalidRequestException;
import io.nightshift.launch.JobRequest;
import io.nightshift.parameter.ParameterSpec;
import io.nightshift.persistence.internal.StoredFiring;
import io.nightshift.runtime.internal.Engine;
import io.nightshift.runtime.internal.Settings;
import io.nightshift.runtime.internal.definition.JobDefinition;
import io.nightshift.spi.Durations;
import io.nightshift.spi.Secrets;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * What a schedule or trigger runs, and how.
 *
 * @param resumes how often a firing that crashed is resumed
 * @param again whether a firing goes on to the next instance when its own is complete
 */
record Plan(
        String name,
        JobDefinition job,
        Map<String, Template> parameters,
        ZoneId zone,
        Overlap overlap,
        int resumes,
        @Nullable Duration deadline,
        boolean again) {
    static final int DEFAULT_RESUMES = 3;

    /** What a firing does while an earlier one runs. */
    enum Overlap {
        WAIT,
        SKIP,
        ALLOW
    }

    static Plan read(Section section, Engine engine) {
        return new Plan(
                section.name(),
                section.require("job", job -> deployed(engine, job)),
                section.parameters(),
                section.find("zone", Settings::zone).orElseGet(engine.platform().settings()::zone),
                section.choice("overlap", Overlap.WAIT),
                section.find("resumes", Settings::wholeNumber).orElse(DEFAULT_RESUMES),
                section.find("deadline", Durations::parse).orElse(null),
                section.flag("again"));
    }

    static JobDefinition deployed(Engine engine, String job) {
        try {
            return engine.catalog().deployed(job);
        } catch (InvalidRequestException e) {
            throw new IllegalArgumentException(e.getMessage(), e);
        }
    }

    /** Refuses now what would otherwise be refused in the night, as far as it can be told before a firing. */
    void check(Section section, Source source, Engine engine) {
        var known = new HashMap<String, String>();
        parameters.forEach((parameter, template) -> {
            var fromEvent = new ArrayList<String>();
            try {
                String sample =
                        template.fill(engine.platform().clock().instant().atZone(zone), variable -> {
                            fromEvent.add(variable);
                            return source.provides(variable) ? "" : null;
                        });
                if (fromEvent.isEmpty()) {
                    known.put(parameter, sample);
                }
            } catch (IllegalArgumentException | DateTimeException e) {
                throw section.wrong("has a wrong parameter '" + parameter + "': " + e.getMessage() + ".");
            }
        });
        var problems = new ArrayList<>(engine.operations().validate(start().with(known)));
        job.parameters().stream()
                .filter(spec ->
                        spec.isRequired() && spec.defaultValue().isEmpty() && !parameters.containsKey(spec.name()))
                .forEach(spec -> problems.add("Job '" + job.name() + "' needs the parameter '" + spec.name() + "'."));
        if (!problems.isEmpty()) {
            throw section.wrong("cannot run its job. " + Secrets.ofProcess().mask(String.join("\n", problems)));
        }
    }

    StoredFiring.New firing(String key, Instant dueAt, Map<String, String> variables) {
        return StoredFiring.New.waiting(
                name, key, job.name(), dueAt, variables, deadline == null ? null : dueAt.plus(deadline));
    }

    /**
     * The request that starts a firing.
     *
     * <p>A job that declares identifying parameters keeps that identity, so that a run by hand and a firing cannot both
     * do the same day. Where the firings give it the same values each time, they take its instances in turn.
     */
    JobRequest start(StoredFiring firing) {
        JobRequest request = start().with(values(firing, parameter -> true));
        List<String> identifying = names(ParameterSpec::isIdentifying);
        boolean constant = !identifying.isEmpty()
                && identifying.stream().map(parameters::get).noneMatch(value -> value != null && value.varies());
        return constant || again ? request.next() : request;
    }

    /** The request that resumes a firing. Secrets are all that it cannot inherit. */
    JobRequest resume(StoredFiring firing, long executionId) {
        return JobRequest.restart(executionId).with(values(firing, names(ParameterSpec::isSecret)::contains));
    }

    private JobRequest start() {
        return JobRequest.of(requireNonNull(job.deployedAs()));
    }

    private List<String> names(Predicate<ParameterSpec> wanted) {
        return job.parameters().stream().filter(wanted).map(ParameterSpec::name).toList();
    }

    private Map<String, String> values(StoredFiring firing, Predicate<String> wanted) {
        var values = new TreeMap<String, String>();
        parameters.forEach((parameter, template) -> {
            if (wanted.test(parameter)) {
                values.put(parameter, template.fill(firing.shown().dueAt().atZone(zone), firing.variables()::get));
            }
        });
        return values;
    }
}
