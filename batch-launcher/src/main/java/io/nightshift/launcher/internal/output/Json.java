package io.nightshift.launcher.internal.output;

import io.nightshift.explore.Counts;
import io.nightshift.explore.ExecutionSummary;
import io.nightshift.explore.Failure;
import io.nightshift.explore.Reject;
import io.nightshift.explore.StepSummary;
import io.nightshift.operations.JobDescription;
import io.nightshift.parameter.ParameterSpec;
import io.nightshift.spi.Passwords;
import java.io.StringWriter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.json.JsonFactory;

/** A JSON object under construction, and the shapes that {@code --json} prints. */
public final class Json {
    private final Map<String, @Nullable Object> fields = new LinkedHashMap<>();

    /** Adds a number, boolean, list, map or other {@code Json}; any other value is written as its text. */
    public Json with(String name, @Nullable Object value) {
        fields.put(name, value);
        return this;
    }

    public static Json of(ExecutionSummary execution, boolean stackTraces) {
        var parameters = new Json();
        execution.parameters().forEach((name, value) -> parameters.with(name, Passwords.maskParameter(name, value)));
        return new Json()
                .with("executionId", execution.executionId())
                .with("instanceId", execution.instanceId())
                .with("job", execution.jobName())
                .with("status", execution.status())
                .with("exitStatus", execution.exitStatus())
                .with("millis", execution.duration().toMillis())
                .with("steps", execution.steps().stream().map(Json::of).toList())
                .with("startedAt", execution.startedAt())
                .with("endedAt", execution.endedAt())
                .with("owner", execution.owner())
                .with("parameters", parameters)
                .with(
                        "failures",
                        execution.failures().stream()
                                .map(failure -> of(failure, stackTraces))
                                .toList());
    }

    public static Json of(JobDescription job) {
        return new Json()
                .with("name", job.name())
                .with("description", job.description())
                .with("parameters", job.parameters().stream().map(Json::of).toList())
                .with("problem", job.problem());
    }

    public static Json of(Reject reject) {
        return new Json()
                .with("id", reject.id())
                .with("executionId", reject.executionId())
                .with("step", reject.step())
                .with("phase", reject.phase())
                .with("position", reject.position())
                .with("cause", reject.cause())
                .with("content", reject.content());
    }

    private static Json of(StepSummary step) {
        Counts counts = step.counts();
        var earlier = new Json()
                .with("read", step.earlier().read())
                .with("written", step.earlier().written())
                .with("skipped", step.earlier().skipped());
        return new Json()
                .with("name", step.name())
                .with("status", step.status())
                .with("read", counts.read())
                .with("written", counts.written())
                .with("filtered", counts.filtered())
                .with("skipped", counts.skipped())
                .with("commits", counts.commits())
                .with("rollbacks", counts.rollbacks())
                .with("retries", counts.retries())
                .with("millis", step.duration().toMillis())
                .with("exitStatus", step.exitStatus())
                .with("earlier", earlier)
                .with("notes", step.notes())
                .with("partition", step.partition())
                .with("partitions", step.partitions().stream().map(Json::of).toList());
    }

    private static Json of(Failure failure, boolean stackTrace) {
        var json = new Json()
                .with("step", failure.step())
                .with("partition", failure.partition())
                .with("message", failure.message());
        return stackTrace ? json.with("stackTrace", failure.stackTrace()) : json;
    }

    private static Json of(ParameterSpec parameter) {
        return new Json()
                .with("name", parameter.name())
                .with("type", parameter.type().keyword())
                .with("required", parameter.isRequired())
                .with("identifying", parameter.isIdentifying())
                .with("default", Listings.defaultOf(parameter).orElse(null))
                .with("choices", parameter.choices())
                .with("help", parameter.help());
    }

    static String write(Object value) {
        var text = new StringWriter();
        try (var generator = new JsonFactory().createGenerator(ObjectWriteContext.empty(), text)) {
            write(generator, value);
        }
        return text.toString();
    }

    private static void write(JsonGenerator generator, @Nullable Object value) {
        switch (value) {
            case null -> generator.writeNull();
            case Json object -> write(generator, object.fields);
            case Map<?, ?> map -> {
                generator.writeStartObject();
                map.forEach((name, field) -> write(generator.writeName(name.toString()), field));
                generator.writeEndObject();
            }
            case List<?> list -> {
                generator.writeStartArray();
                list.forEach(element -> write(generator, element));
                generator.writeEndArray();
            }
            case Number _, Boolean _ -> generator.writeRawValue(String.valueOf(value));
            default -> generator.writeString(Passwords.mask(value.toString()));
        }
    }
}
