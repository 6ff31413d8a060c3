package io.nightshift.runtime.internal.launch;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.nightshift.InvalidRequestException;
import io.nightshift.parameter.JobParameters;
import io.nightshift.parameter.ParameterSpec;
import io.nightshift.parameter.ParameterType;
import io.nightshift.persistence.internal.InstanceIdentity;
import io.nightshift.persistence.internal.StoredParameter;
import io.nightshift.runtime.internal.definition.JobDefinition;
import io.nightshift.runtime.internal.execution.RunSecrets;
import io.nightshift.spi.Names;
import io.nightshift.spi.Secrets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** A launch's parameters, checked against the job's declarations. Immutable. */
final class Parameters {
    private static final ParameterSpec RUN_ID =
            ParameterSpec.of(JobParameters.RUN_ID, ParameterType.INTEGER).identifying();

    private final JobDefinition job;
    private final Map<String, String> given;

    private Parameters(JobDefinition job, Map<String, String> given) {
        this.job = job;
        this.given = given;
    }

    /**
     * Checks names and values, but not yet that the required ones are there.
     *
     * @param identified false for a plain {@code JobOperator} start, where {@code run.id} is a parameter like any other
     */
    static Parameters of(JobDefinition job, Map<String, String> values, boolean identified) {
        var accepted = new LinkedHashMap<String, String>();
        var problems = new ArrayList<String>();
        values.forEach((name, value) -> {
            Optional<ParameterSpec> spec = name.equals(RUN_ID.name())
                            && (identified || !job.parameters().isEmpty())
                    ? Optional.of(RUN_ID)
                    : declared(job, name);
            boolean secret = spec.filter(ParameterSpec::isSecret).isPresent();
            if (secret && !Secrets.isReference(value)) {
                Secrets.remember(value);
            }
            if (secret && value.equals(Secrets.MASK)) {
                problems.add(
                        "Job '" + job.name() + "', parameter '" + name
                                + "': its secret value was not stored. Give it again; given as env:VARIABLE or file:PATH, it is found by every restart.");
            } else if (!isStorable(name) || !isStorable(value)) {
                problems.add(
                        "Parameter '" + name.replace("\0", "") + "' holds a NUL or a broken character. Remove it.");
            } else if (spec.isEmpty() && !job.parameters().isEmpty()) {
                problems.add("Job '" + job.name() + "' has no parameter '" + name + "'."
                        + Names.hint(
                                name,
                                job.parameters().stream()
                                        .map(ParameterSpec::name)
                                        .toList()));
            } else {
                try {
                    accepted.put(
                            name, spec.map(declared -> declared.accept(value)).orElse(value));
                } catch (IllegalArgumentException e) {
                    problems.add("Job '" + job.name() + "', parameter '" + name + "': " + e.getMessage() + ".");
                }
            }
        });
        refuse(problems);
        return new Parameters(job, accepted);
    }

    static void refuse(List<String> problems) {
        if (!problems.isEmpty()) {
            throw new InvalidRequestException(String.join("\n", problems));
        }
    }

    private static boolean isStorable(String text) {
        return text.codePoints().noneMatch(c -> c == 0 || Character.getType(c) == Character.SURROGATE);
    }

    private static Optional<ParameterSpec> declared(JobDefinition job, String name) {
        return job.parameters().stream()
                .filter(spec -> spec.name().equals(name))
                .findFirst();
    }

    void requireComplete() {
        Map<String, String> values = values();
        refuse(job.parameters().stream()
                .filter(spec -> (spec.isRequired() || spec.isDaily()) && !values.containsKey(spec.name()))
                .map(spec -> "Job '" + job.name() + "' needs the parameter '" + spec.name() + "'"
                        + (spec.help().isEmpty() ? "" : " (" + spec.help() + ")") + ". Give it as " + spec.name()
                        + "=VALUE.")
                .toList());
    }

    Parameters with(String name, String value) {
        var all = new LinkedHashMap<>(given);
        all.put(name, value);
        return new Parameters(job, all);
    }

    boolean isGiven(String name) {
        return given.containsKey(name);
    }

    Optional<ParameterSpec> daily() {
        return job.parameters().stream().filter(ParameterSpec::isDaily).findFirst();
    }

    OptionalLong runId() {
        String value = given.get(RUN_ID.name());
        return value == null ? OptionalLong.empty() : OptionalLong.of(Long.parseLong(value));
    }

    /** With defaults, declared ones first. */
    Map<String, String> values() {
        var values = new LinkedHashMap<String, String>();
        for (ParameterSpec spec : job.parameters()) {
            Optional.ofNullable(given.get(spec.name()))
                    .or(() -> spec.defaultValue().map(spec::accept))
                    .ifPresent(value -> values.put(spec.name(), value));
        }
        values.putAll(given);
        return values;
    }

    /** As {@link #values}, with each secret's reference followed. Only for the job itself. */
    Map<String, String> revealed() {
        Map<String, String> values = values();
        values.replaceAll(
                (name, value) -> spec(name).isSecret() && Secrets.isReference(value) ? follow(name, value) : value);
        return values;
    }

    /** The same for values that another process has accepted and stored. */
    static Map<String, String> revealed(JobDefinition job, Map<String, String> stored) {
        return new Parameters(job, stored).revealed();
    }

    private String follow(String name, String reference) {
        String subject = "Job '" + job.name() + "', parameter '" + name + "'";
        String value = Secrets.follow(subject, reference);
        Secrets.remember(value);
        try {
            return spec(name).accept(value);
        } catch (IllegalArgumentException e) {
            throw new InvalidRequestException(subject + ": " + e.getMessage() + ".", e);
        }
    }

    /** Refuses to store the secret of a job that runs this one as a step. */
    void requireNoneOf(RunSecrets parent) {
        refuse(given.entrySet().stream()
                .filter(entry -> !spec(entry.getKey()).isSecret()
                        && !parent.mask(entry.getValue()).equals(entry.getValue()))
                .map(entry -> "Job '" + job.name() + "' would store a secret in its parameter '" + entry.getKey()
                        + "'. Declare that parameter secret too.")
                .toList());
    }

    List<StoredParameter> stored(boolean identified) {
        return values().entrySet().stream()
                .map(entry -> {
                    ParameterSpec spec = spec(entry.getKey());
                    return new StoredParameter(
                            spec.name(),
                            spec.isSecret() && !Secrets.isReference(entry.getValue()) ? Secrets.MASK : entry.getValue(),
                            spec.type().keyword(),
                            identified && spec.isIdentifying(),
                            !isGiven(spec.name()));
                })
                .toList();
    }

    /** Where a job declares none, every parameter is text and identifies. */
    private ParameterSpec spec(String name) {
        return name.equals(RUN_ID.name())
                ? RUN_ID
                : declared(job, name)
                        .orElseGet(
                                () -> ParameterSpec.of(name, ParameterType.TEXT).identifying());
    }

    /** @param within what else tells the instance apart, or the empty string */
    InstanceIdentity identity(String within, long runId) {
        String date = daily().map(spec -> values().get(spec.name())).orElse(null);
        String key = digest(within, spec -> true);
        return new InstanceIdentity(
                key, runId, daily().isEmpty() ? key : digest(within, spec -> !spec.isDaily()), date);
    }

    private String digest(String within, Predicate<ParameterSpec> counted) {
        var text = new StringBuilder(within);
        new TreeMap<>(values()).forEach((name, value) -> {
            ParameterSpec spec = spec(name);
            if (spec != RUN_ID && spec.isIdentifying() && counted.test(spec)) {
                text.append('\0').append(name).append('\0').append(spec.identity(value));
            }
        });
        try {
            return HexFormat.of()
                    .formatHex(MessageDigest.getInstance("SHA-256")
                            .digest(text.toString().getBytes(UTF_8)));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Refuses to resume an instance under the identifying values of another. */
    void requireSameInstance(List<StoredParameter> earlier) {
        Map<String, String> before = StoredParameter.values(earlier);
        Map<String, String> now = values();
        refuse(Stream.concat(
                        job.parameters().stream().filter(ParameterSpec::isIdentifying),
                        earlier.stream()
                                        .anyMatch(row ->
                                                row.identifying() && row.name().equals(RUN_ID.name()))
                                ? Stream.of(RUN_ID)
                                : Stream.empty())
                .filter(spec -> isGiven(spec.name())
                        && !spec.identity(before.getOrDefault(spec.name(), ""))
                                .equals(spec.identity(requireNonNull(now.get(spec.name())))))
                .map(spec ->
                        "Parameter '" + spec.name() + "' identifies the instance, so a restart cannot change it from \""
                                + before.getOrDefault(spec.name(), "") + "\". Run the job with the new value instead.")
                .toList());
    }

    /** Keeps the fixed values under which items were committed, and refuses others. */
    Parameters keepingFixed(List<StoredParameter> earlier) {
        Parameters kept = this;
        for (StoredParameter before : earlier) {
            if (!before.defaulted()
                    && declared(job, before.name())
                            .filter(ParameterSpec::isFixed)
                            .isPresent()) {
                ParameterSpec spec = spec(before.name());
                String now = given.getOrDefault(before.name(), before.value());
                if (!spec.identity(now).equals(spec.identity(before.value()))) {
                    throw new InvalidRequestException(
                            "Items were already committed with " + before.name() + "=" + before.value()
                                    + ", so this instance cannot go on with " + before.name() + "=" + now
                                    + ". Resume it with the same value; or abandon it, remove what it stored, and start the next instance.");
                }
                kept = kept.with(before.name(), now);
            }
        }
        return kept;
    }
}
