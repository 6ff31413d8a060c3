package io.nightshift.console.internal.pages;

import io.nightshift.NightshiftException;
import io.nightshift.console.internal.RemoteControl;
import io.nightshift.explore.ExecutionQuery;
import io.nightshift.explore.ExecutionSummary;
import io.nightshift.operations.ControlRoom;
import io.nightshift.operations.JobDescription;
import io.nightshift.operations.JobStatistics;
import jakarta.ws.rs.Consumes;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.MultivaluedMap;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.core.SecurityContext;
import jakarta.ws.rs.core.UriInfo;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The list of jobs, and each one's trend and start form. */
public final class JobPages {
    private final RemoteControl control;
    private final ControlRoom room;
    private final Renderer views;

    public JobPages(RemoteControl control, Renderer views) {
        this.control = control;
        this.room = control.room();
        this.views = views;
    }

    @GET
    public Response jobs(@Context UriInfo uri, @Context SecurityContext caller) {
        return views.render(
                "jobs",
                views.page(uri, caller),
                Map.of(
                        "jobs",
                        room.operations().jobs(),
                        "statistics",
                        room.monitor().statistics().stream()
                                .collect(Collectors.toMap(JobStatistics::job, job -> job))));
    }

    @GET
    @Path("{job}")
    public Response job(@PathParam("job") String name, @Context UriInfo uri, @Context SecurityContext caller) {
        Page page = views.page(uri, caller);
        List<JobDescription> jobs = room.operations().jobs();
        // Runs and schedules link here by the job's id.
        return Stream.concat(
                        jobs.stream().filter(job -> job.name().equals(name)),
                        jobs.stream().filter(job -> job.id().equals(name)))
                .findFirst()
                .map(job -> job(page, job.name(), ParameterForm.EMPTY))
                // A job that ran from a file, or is no longer deployed, has only its runs to show.
                .orElseGet(() -> Renderer.redirect(page.base() + "runs?job=" + Page.encode(name))
                        .build());
    }

    private Response job(Page page, String name, ParameterForm form) {
        JobDescription job = control.job(name);
        List<ExecutionSummary> executions =
                room.explorer().executions(ExecutionQuery.latest(Trend.BARS).ofJob(job.id()));
        return views.render(
                "job",
                page,
                Map.of(
                        "job",
                        job,
                        "offered",
                        control.offers(job),
                        "form",
                        form,
                        "trend",
                        Trend.of(executions),
                        "recent",
                        executions.stream().limit(10).toList(),
                        "schedules",
                        room.scheduler().schedules().stream()
                                .filter(schedule -> schedule.job().equals(job.id()))
                                .toList()));
    }

    @POST
    @Path("{job}/start")
    @Consumes(MediaType.APPLICATION_FORM_URLENCODED)
    public Response start(
            @PathParam("job") String name,
            MultivaluedMap<String, String> fields,
            @Context UriInfo uri,
            @Context SecurityContext caller) {
        Page page = views.page(uri, caller);
        var form = new ParameterForm(fields);
        try {
            return Renderer.redirect(page.run(control.start(name, form.parameters(), fields.containsKey("next"))))
                    .build();
        } catch (NightshiftException e) {
            return job(page.refused(e), name, form);
        }
    }
}
