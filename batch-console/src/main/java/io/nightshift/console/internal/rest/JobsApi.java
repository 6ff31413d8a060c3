package io.nightshift.console.internal.rest;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.nightshift.console.internal.RemoteControl;
import io.nightshift.console.internal.Slice;
import io.nightshift.operations.JobDescription;
import io.nightshift.parameter.ParameterSpec;
import io.nightshift.spi.Passwords;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.core.UriInfo;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Lists and starts the deployed jobs. */
@Path("api/jobs")
public final class JobsApi {
    private final RemoteControl control;

    record StartBody(
            @Nullable Map<String, String> parameters,
            @Nullable Boolean next) {}

    record JobView(
            String name,
            String description,
            boolean startable,
            @Nullable String problem,
            List<ParameterView> parameters) {}

    record ParameterView(
            String name,
            String type,
            boolean required,
            boolean identifying,
            boolean secret,
            @JsonProperty("default") @Nullable String defaultValue,
            List<String> choices,
            String help) {
        static ParameterView of(ParameterSpec spec) {
            return new ParameterView(
                    spec.name(),
                    spec.type().keyword(),
                    spec.isRequired(),
                    spec.isIdentifying(),
                    spec.isSecret(),
                    spec.defaultValue()
                            .map(value -> Passwords.maskParameter(spec.name(), value))
                            .orElse(null),
                    spec.choices(),
                    spec.help());
        }
    }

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
        StartBody request = Json.read(body, StartBody.class);
        long id = control.start(job, Json.parameters(request.parameters()), requireNonNullElse(request.next(), false));
        return ExecutionView.accepted(control.execution(id), uri);
    }

    private JobView view(JobDescription job) {
        return new JobView(
                job.name(),
                job.description(),
                control.offers(job),
                job.problem(),
                job.parameters().stream().map(ParameterView::of).toList());
    }
}
