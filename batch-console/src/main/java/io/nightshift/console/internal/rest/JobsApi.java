package io.nightshift.console.internal.rest;

import io.nightshift.console.internal.Arguments;
import io.nightshift.console.internal.RemoteControl;
import io.nightshift.console.internal.Slice;
import io.nightshift.operations.JobDescription;
import io.nightshift.parameter.ParameterSpec;
import io.nightshift.parameter.ParameterType;
import io.nightshift.spi.Passwords;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.core.UriInfo;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Lists and starts the deployed jobs. */
public final class JobsApi {
    private final RemoteControl control;

    record JobView(
            String name,
            String description,
            boolean startable,
            @Nullable String problem,
            List<Map<String, @Nullable Object>> parameters) {}

    public JobsApi(RemoteControl control) {
        this.control = control;
    }

    @GET
    public Response jobs() {
        return Json.ok(new Slice<>(control.room().operations().jobs(), null).map(this::view));
    }

    @GET
    @Path("{job}")
    public Response job(@PathParam("job") String job) {
        return Json.ok(view(control.job(job)));
    }

    @POST
    @Path("{job}/executions")
    public Response start(@PathParam("job") String job, byte[] body, @Context UriInfo uri) {
        Body request = Body.read(body, "parameters", "next");
        boolean next = Arguments.optional(
                        "next", request.text("next"), "true or false", ParameterType.BOOLEAN::canonical)
                .map(Boolean::valueOf)
                .orElse(false);
        long id = control.start(job, request.parameters(), next);
        return ExecutionView.accepted(control.execution(id), uri);
    }

    private JobView view(JobDescription job) {
        return new JobView(
                job.name(),
                job.description(),
                control.offers(job),
                job.problem(),
                job.parameters().stream().map(JobsApi::view).toList());
    }

    /** A map, because {@code default} cannot name a record's component. */
    private static Map<String, @Nullable Object> view(ParameterSpec spec) {
        var view = new LinkedHashMap<String, @Nullable Object>();
        view.put("name", spec.name());
        view.put("type", spec.type().keyword());
        view.put("required", spec.isRequired());
        view.put("identifying", spec.isIdentifying());
        view.put("secret", spec.isSecret());
        view.put(
                "default",
                spec.defaultValue()
                        .map(value -> Passwords.maskParameter(spec.name(), value))
                        .orElse(null));
        view.put("choices", spec.choices());
        view.put("help", spec.help());
        return view;
    }
}
